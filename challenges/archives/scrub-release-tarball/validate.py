import gzip
import io
import tarfile
from hashlib import sha256
from posixpath import normpath

from pytest_unixbench.kit import lines, same, unchanged

ARCHIVE = "dist/appliance.tar.gz"


def unzipped(workspace):
    return gzip.decompress((workspace / ARCHIVE).read_bytes())


def entries(workspace):
    with tarfile.open(fileobj=io.BytesIO(unzipped(workspace)), mode="r:") as tar:
        members = {normpath(member.name): member for member in tar}
        # Either name of a hard-linked file may be the one that holds the data.
        holder = {
            name: normpath(member.linkname) if member.islnk() else name
            for name, member in members.items()
        }
        for name in members:
            assert holder[name] in members, (
                f"the archive's {name} is a hard link to a file that is gone"
            )
        return {
            name: {
                "owner": (member.uname, member.uid, member.gname, member.gid),
                "mode": oct(member.mode & 0o7777),
                "time": int(member.mtime),
                "names": sorted(other for other in holder if holder[other] == holder[name]),
                "target": member.linkname if member.issym() else None,
                "content": tar.extractfile(member).read()
                if member.isfile() or member.islnk()
                else member.type,
            }
            for name, member in members.items()
        }


def test_secret_is_gone(before, after):
    assert (before / "leaked.env").read_bytes() not in unzipped(after), (
        "the archive still holds the secret"
    )


def test_other_entries_are_kept(before, after, facts):
    found = entries(after)
    expected = {
        name: entry for name, entry in entries(before).items() if name not in facts["copies"]
    }
    same(found.keys(), expected.keys(), "the archive")
    for name, entry in expected.items():
        same(found[name], entry, f"the archive's {name}")


def test_checksums(before, after):
    unchanged(before, after, "dist/manual.txt")
    listed = [line.split(maxsplit=1) for line in lines(after / "dist/SHA256SUMS")]
    expected = [
        (sha256((after / "dist" / name).read_bytes()).hexdigest(), name)
        for name in ("appliance.tar.gz", "manual.txt")
    ]
    same([(digest, normpath(name.lstrip("*"))) for digest, name in listed], expected, "SHA256SUMS")
