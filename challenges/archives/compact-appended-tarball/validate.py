import base64
import posixpath
import re
import zlib
from collections import Counter

from pytest_unixbench.kit import plant, same

# Times in the archives end here. Later ones show when the restore ran.
LATEST = 1_600_000_001
RESTORE = r"""set -e; mkdir {0}.d; tar --numeric-owner -xpf {0}.tar -C {0}.d; cd {0}.d
    find . -mindepth 1 -printf '%P\0%y:%D:%i\0%y\0%m\0%U:%G\0%T@\0%l\0' > ../{0}.list
    find . -type f -printf '%P\0' | xargs -0r cksum -z -a crc > ../{0}.sums
    tar --quoting-style=escape -tf ../{0}.tar > ../{0}.names"""


def restore(sandbox, folder, name):
    """What tar said if it failed, and each restored path's properties."""
    ran = sandbox.run(RESTORE.format(name), user="root", cwd=folder, timeout=60)
    if ran.exit_code:
        return ran.stderr[-300:] or "no message", {}

    def fields(suffix):
        data = sandbox.read_bytes(f"{folder}/{name}.{suffix}")
        return data.decode(errors="backslashreplace").split("\0")[:-1]

    sums = {path: (crc, size) for crc, size, path in (row.split(" ", 2) for row in fields("sums"))}
    rows = list(zip(*[iter(fields("list"))] * 7, strict=True))
    return None, {
        path: {
            "type": kind,
            "contents": sums.get(path, target),
            "hard links": sorted(row[0] for row in rows if row[1] == inode),
            "mode": mode,
            "owner": owner,
            "modification time": time,
        }
        for path, inode, kind, mode, owner, time, target in rows
    }


def check(sandbox, what, original):
    folder = plant(sandbox, {"in.tar": original}, user="dev")
    ran = sandbox.run(
        "/workspace/compact in.tar out.tar; test -s out.tar", user="dev", cwd=folder, timeout=60
    )
    assert not ran.exit_code, f"compact wrote nothing for {what}: {ran.stderr[-300:]}"
    assert sandbox.read_bytes(f"{folder}/in.tar") == original, "compact changed its input"
    error, expected = restore(sandbox, folder, "in")
    if error:
        raise RuntimeError(f"{what} does not restore: {error}")
    error, found = restore(sandbox, folder, "out")
    assert not error, f"the compacted form of {what} does not restore: {error}"

    same(list(found), list(expected), f"the restore of {what}, compacted,")
    for path, properties in sorted(expected.items()):
        if float(properties["modification time"]) > LATEST:
            del properties["modification time"]
        for name, value in properties.items():
            got = found[path][name]
            assert got == value, f"in {what}, {path!r} comes back with {name} {got}, not {value}"

    compacted = sandbox.read_bytes(f"{folder}/out.tar")
    assert len(compacted) < 2_000_000, f"the holes of sparse files in {what} were filled in"
    listed = sandbox.read_bytes(f"{folder}/out.names").decode("latin-1").split("\n")
    name, count = Counter(posixpath.normpath(f"./{name}") for name in listed if name).most_common(
        1
    )[0]
    assert count == 1, f"the compacted form of {what} has {name!r} {count} times"
    live = sandbox.run(
        "grep -rhoaE '<data [0-9a-f]+>' -D skip in.d", user="root", cwd=folder
    ).stdout
    stored = re.findall("<data [0-9a-f]+>", compacted.decode("latin-1"))
    assert set(stored) <= set(live.splitlines()), f"superseded data is left in {what}"
    assert len(stored) == len(set(stored)), f"a file of {what} is stored twice"


def test_compacted_archives_restore_alike(sandbox, before, facts):
    check(sandbox, "example.tar", (before / "example.tar").read_bytes())
    for what, packed in facts["archives"].items():
        check(sandbox, what, zlib.decompress(base64.b64decode(packed)))
