import io
import posixpath
import tarfile
from email import message_from_bytes

from pytest_unixbench.kit import same, tree

CONFIG = "/etc/spoolwatch/spoolwatch.conf"


def part(after, stem):
    """The control or data archive of the package, as {path: (header, bytes)}."""
    deb = io.BytesIO((after / "spoolwatch.deb").read_bytes())
    assert deb.read(21) == b"!<arch>\ndebian-binary", "spoolwatch.deb is not a Debian package"
    deb.seek(8)
    while header := deb.read(60):
        name, size = header[:16].decode(), int(header[48:58])
        data = deb.read(size + size % 2)[:size]
        assert len(data) == size, "spoolwatch.deb is cut short"
        assert ".zst" not in name, "the package is compressed with zstd"
        if name.startswith(f"{stem}.tar"):
            with tarfile.open(fileobj=io.BytesIO(data)) as tar:
                return {
                    posixpath.normpath(entry.name): (
                        entry,
                        tar.extractfile(entry).read() if entry.isfile() else b"",
                    )
                    for entry in tar
                }
    raise AssertionError(f"the package has no {stem} archive")


def test_control_fields(after, facts):
    fields = message_from_bytes(part(after, "control")["control"][1])
    wanted = {
        "Package": "spoolwatch",
        "Version": facts["version"],
        "Architecture": "all",
        "Maintainer": "Ops <ops@example.com>",
        "Depends": f"jq (>= {facts['jq']})",
    }
    for name, value in wanted.items():
        found = str(fields.get(name, ""))
        assert "".join(found.split()) == "".join(value.split()), (
            f"{name} is {found!r}, not {value!r}"
        )
    assert fields.get("Description"), "the package has no description"


def test_upgrades_keep_the_configuration(after):
    _, listed = part(after, "control").get("conffiles", (None, b""))
    assert CONFIG in listed.decode().split(), f"{CONFIG} is not a conffile"


def test_files(after, facts):
    entries = part(after, "data")
    files = {path: data.decode() for path, (entry, data) in entries.items() if not entry.isdir()}
    for path, (entry, _) in entries.items():
        assert not entry.issym(), f"{path} is shipped as a symbolic link"
        assert (entry.uid, entry.gid) == (0, 0), f"{path} does not belong to root:root"
    same(files, {path: text for path, (text, _) in facts["shipped"].items()}, "the package")
    for path, (entry, _) in entries.items():
        mode = 0o755 if entry.isdir() else facts["shipped"][path][1]
        assert entry.mode & 0o7777 == mode, f"{path} has mode {entry.mode:o}, not {mode:o}"


def test_the_checkout_is_unchanged(before, after):
    old, new = tree(before / "spoolwatch"), tree(after / "spoolwatch")
    same({name: new[name] for name in old if name in new}, old, "spoolwatch/")
