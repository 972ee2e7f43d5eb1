from pathlib import Path

from pytest_unixbench.kit import same

INVENTORY = (Path(__file__).parent / "private/inventory.sh").read_text()


def test_numbers(sandbox, facts):
    for name, wanted in facts["ids"].items():
        found = sandbox.run(f"id -u {name}; getent group {name} | cut -d: -f3").stdout.split()
        assert list(map(int, found)) == wanted, f"{name} has the uid and gid {found}, not {wanted}"


def test_nothing_changes_by_name(sandbox, facts):
    found = sandbox.run(INVENTORY.replace("@PEOPLE@", " ".join(facts["ids"]))).stdout.splitlines()
    for line in facts["inventory"]:
        assert line in found, f"this was true before, and no longer is: {line.strip()}"
    # New files are free, but no old one may gain an entry in its access list.
    paths = {line.partition(" is ")[0] for line in facts["inventory"]}
    same(
        [
            line
            for line in found
            if line.partition(" has ")[0] in paths and line.startswith("/") and " has " in line
        ],
        [line for line in facts["inventory"] if line.startswith("/") and " has " in line],
        "the set of access list entries",
    )
