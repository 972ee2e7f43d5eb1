import io
import posixpath
import tarfile


def files(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_the_archive_holds_every_file(before, after):
    data = (after / "site.tar.gz").read_bytes()
    assert data.startswith(b"\x1f\x8b"), "site.tar.gz is not compressed with gzip"
    packed = {}
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        for member in archive:
            if member.isfile():
                # Packed from inside the folder, from beside it or by its full path: any will do.
                name = posixpath.normpath(member.name).lstrip("/")
                name = name.removeprefix("workspace/").removeprefix("site/")
                packed[name] = archive.extractfile(member).read(100_000)
    for name, content in files(before / "site").items():
        assert name in packed, f"the archive lacks site/{name}"
        assert packed[name] == content, f"site/{name} differs in the archive"


def test_the_folder_is_kept(before, after):
    assert files(after / "site") == files(before / "site"), "the folder site was changed"
