import gzip
import re

from pytest_unixbench.kit import same, tree, unchanged

MARK = re.compile(r"\{(ip|user):(.*?)\|.*?\}")


def replacements(after, facts):
    """Each (address, pseudonym), once the text around them is found to be as it was."""
    pairs = set()
    for name, marked_lines in facts["logs"].items():
        data = (after / "bundle" / name).read_bytes()
        if name.endswith(".gz"):
            assert data.startswith(b"\x1f\x8b"), f"bundle/{name} is not compressed with gzip"
            data = gzip.decompress(data)
        lines = data.decode().splitlines()
        assert len(lines) == len(marked_lines), f"bundle/{name} has lost or gained lines"
        for line, marked in zip(lines, marked_lines, strict=True):
            shape = MARK.sub(r"\1-N", marked)
            assert re.sub(r"\b(ip|user)-\d+", r"\1-N", line) == shape, (
                f"bundle/{name} has {line!r} where {shape!r} belongs"
            )
            addresses = [address for _, address in MARK.findall(marked)]
            pseudonyms = re.findall(r"\b(?:ip|user)-\d+", line)
            assert len(pseudonyms) == len(addresses), f"bundle/{name} lacks a number in {line!r}"
            pairs.update(zip(addresses, pseudonyms, strict=True))
    return sorted(pairs)


def test_bundle_holds_only_the_logs(after, facts):
    same(list(tree(after / "bundle")), list(facts["logs"]), "bundle")


def test_pseudonyms(after, facts):
    given, owners = {}, {}
    for address, pseudonym in replacements(after, facts):
        assert given.setdefault(address, pseudonym) == pseudonym, (
            f"{address} became both {given[address]} and {pseudonym}"
        )
        assert owners.setdefault(pseudonym, address) == address, (
            f"{pseudonym} stands for both {owners[pseudonym]} and {address}"
        )


def test_originals_are_unchanged(before, after):
    unchanged(before, after, "logs")
