"""The practice account's Drive, through the real client."""

import io

import pytest
from googleapiclient.http import MediaInMemoryUpload, MediaIoBaseDownload
from workspace_rig import Google, refused

from pytest_unixbench._google.client import every
from pytest_unixbench._google.practice.tree import DOCUMENT, FOLDER


@pytest.fixture
def drive():
    return Google().drive


def add(drive, name, content=None, parent="root", **fields):
    media = content and MediaInMemoryUpload(content, "text/plain")
    body = {"name": name, "parents": [parent], **fields}
    return drive.files().create(body=body, media_body=media).execute()["id"]


def names(drive, **query):
    return [each["name"] for each in every(drive.files(), "files", pageSize=2, **query)]


def test_every_byte_of_an_upload_comes_back(drive):
    content = b"\r\n--\n\r" + bytes(range(256)) + b"\r\n"
    id, kept = add(drive, "a", content), io.BytesIO()
    MediaIoBaseDownload(kept, drive.files().get_media(fileId=id)).next_chunk()
    assert kept.getvalue() == content
    assert drive.files().get(fileId=id).execute().keys() == {"kind", "id", "name", "mimeType"}
    drive.files().update(fileId=id, media_body=MediaInMemoryUpload(b"new")).execute()
    assert drive.files().get(fileId=id, fields="size").execute() == {"size": "3"}


def test_what_is_derived_from_a_file(drive):
    id = drive.files().create(body={"name": "//[a.csv"}).execute()["id"]
    file = drive.files().get(fileId=id, fields="*").execute()
    assert (file["mimeType"], file["fileExtension"]) == ("text/csv", "csv")
    assert file["sha1Checksum"].startswith("da39a3ee")
    assert id in file["webContentLink"]


def test_text_becomes_a_document_and_text_again(drive):
    id = add(drive, "a", "é\nb\n".encode(), mimeType=DOCUMENT)
    exported = drive.files().export(fileId=id, mimeType="text/plain").execute()
    assert exported == "\ufeffé\r\nb".encode()
    with refused(403, "Use Export"):
        drive.files().get_media(fileId=id).execute()
    with refused(501, "application/pdf"):
        drive.files().export(fileId=id, mimeType="application/pdf").execute()


def test_what_happens_to_a_folder_happens_to_its_contents(drive):
    files, outer = drive.files(), add(drive, "outer", mimeType=FOLDER)
    inner = add(drive, "inner", None, outer, mimeType=FOLDER)
    saved, _ = (add(drive, name, b"x", inner) for name in ("saved", "lost"))
    with refused(400, "inside itself"):
        files.update(fileId=outer, addParents=inner).execute()
    files.update(fileId=outer, body={"trashed": True}).execute()
    assert names(drive, q="trashed = false") == []
    files.update(fileId=saved, addParents="root", removeParents=inner).execute()
    files.emptyTrash().execute()
    assert names(drive) == ["saved"]


def test_inherited_access_is_reduced_only_where_it_was_given(drive):
    folder = add(drive, "folder", mimeType=FOLDER)
    file, permissions = add(drive, "file", b"x", folder), drive.permissions()
    grant = {"type": "user", "role": "writer", "emailAddress": "ada@example.net"}
    id = permissions.create(fileId=folder, body=grant).execute()["id"]
    assert names(drive, q="'ada@example.net' in writers") == ["folder", "file"]
    with refused(403, "inherited"):
        permissions.delete(fileId=file, permissionId=id).execute()
    with refused(403, "inherited"):
        permissions.update(fileId=file, permissionId=id, body={"role": "reader"}).execute()
    permissions.delete(fileId=folder, permissionId=id).execute()
    (only,) = permissions.list(fileId=file).execute()["permissions"]
    assert only["role"] == "owner"


@pytest.fixture(scope="module")
def filled():
    drive = Google().drive
    folder = add(drive, "Plans", mimeType=FOLDER, modifiedTime="2024-01-01T00:00:00Z")
    add(drive, "Ada's HelloWorld", b"one two", folder, starred=True)
    shared = add(drive, "b", b"two one", properties={"k": "v"})
    drive.permissions().create(fileId=shared, body={"type": "anyone", "role": "reader"}).execute()
    return drive


@pytest.mark.parametrize(
    ("query", "found"),
    [
        (r"name = 'Ada\'s HelloWorld'", "A"),
        ("name contains 'hello'", "A"),
        ("name contains 'World'", ""),
        ("fullText contains 'two one'", "Ab"),
        ("""fullText contains '"two one"'""", "b"),
        (f"mimeType != '{FOLDER}' and 'root' in parents", "b"),
        ("starred = true or name = 'b' and trashed = true", "A"),
        ("not (starred = true or name = 'b')", "P"),
        ("modifiedTime <= '2024-01-01T01:00:00+01:00'", "P"),
        ("properties has { key='k' and value='v' }", "b"),
        ("visibility = 'anyoneWithLink'", "b"),
    ],
)
def test_queries(filled, query, found):
    assert "".join(name[0] for name in names(filled, q=query, orderBy="name")) == found


@pytest.mark.parametrize("query", ["name = 'Ada's'", "title = 'a'", "name =", "(starred", "a b"])
def test_a_malformed_query_is_not_an_empty_one(filled, query):
    with refused(400, "cannot be read"):
        names(filled, q=query)
