"""Drive's files and folders."""

import hashlib
import mimetypes
import re

from pytest_unixbench._google.practice import times, tree
from pytest_unixbench._google.practice.file_search import matcher
from pytest_unixbench._google.practice.registry import handles
from pytest_unixbench._google.practice.store import (
    MOST_BYTES,
    Item,
    Store,
    found,
    merged,
    page,
    stamp,
    written,
)
from pytest_unixbench._google.practice.text import Text
from pytest_unixbench._google.practice.tree import DOCUMENT, FOLDER
from pytest_unixbench._google.wire import ApiError, Json, Media, invalid, not_built

_WRITABLE = "name description starred trashed properties appProperties"
_READ_APART = "mimeType parents createdTime modifiedTime"
_ORDERS = {"name_natural": "name", "recency": "modifiedTime", "modifiedByMeTime": "modifiedTime"}
_ORDERS |= {name: name for name in ("name", "createdTime", "modifiedTime", "starred", "folder")}
_ANY_BYTES, _DEEPEST = "application/octet-stream", 100
_TYPES = mimetypes.MimeTypes()  # Python's own list, which is the same on every machine


@handles("drive.about.get")
def about(store: Store) -> Json:
    usage = sum(len(item.content) for item in store.files.values())
    quota = {"limit": str(MOST_BYTES), "usage": str(usage), "usageInDrive": str(usage)}
    formats = {"exportFormats": {DOCUMENT: ["text/plain"]}}
    return {"kind": "drive#about", "user": tree.USER, "storageQuota": quota, **formats}


@handles("drive.files.list")
def list_(
    store: Store, page_size: int, q: str = "", order_by: str = "", page_token: str = ""
) -> Json:
    items = sorted(filter(matcher(store, q), store.files.values()), key=lambda item: item["id"])
    for order in reversed((order_by or "folder,modifiedTime desc,name").split(",")):
        key, _, direction = order.strip().partition(" ")
        if direction.strip() not in ("", "asc", "desc"):
            raise invalid(f"Invalid Value: orderBy {order}")
        if key not in (*_ORDERS, "quotaBytesUsed"):
            raise not_built(f"ordering files by {key}")
        items.sort(key=lambda item: _rank(item, key), reverse="desc" in direction)
    some, more = page(items, page_token, page_size, 1000)
    shown = [_shown(store, item) for item in some]
    return {"kind": "drive#fileList", "incompleteSearch": False, "files": shown, **more}


@handles("drive.files.get")
def get(store: Store, file_id: str, alt: str = "json") -> Json | Media:
    item = tree.file(store, file_id)
    if alt != "media":
        return _shown(store, item)
    if not _has_bytes(item):
        raise ApiError(
            403, "Only files with binary content can be downloaded. Use Export for Docs."
        )
    return Media(item.content, item["mimeType"])


@handles("drive.files.export")
def export(store: Store, file_id: str, mime_type: str) -> Media:
    if (item := tree.file(store, file_id))["mimeType"] != DOCUMENT:
        raise ApiError(403, "Export only supports Docs Editors files.")
    if mime_type != "text/plain":
        raise not_built(f"export as {mime_type}, only as text/plain")
    text = item.content.decode().removesuffix("\n").replace("\v", "\n").replace("\n", "\r\n")
    return Media(text.encode("utf-8-sig"), mime_type)


@handles("drive.files.create")
def create(store: Store, body: Json, media: Media | None) -> Json:
    sent_as = (media and media.type.partition(";")[0].strip()) or _ANY_BYTES
    guessed = _TYPES.guess_type(f"a.{_extension(body.get('name') or '')}")[0]
    kind = body.get("mimeType") or (sent_as if sent_as != _ANY_BYTES else guessed or sent_as)
    if kind.startswith("application/vnd.google-apps.") and kind not in (FOLDER, DOCUMENT):
        raise not_built(f"files of the type {kind}")
    new = Item({"name": "Untitled", "mimeType": kind, "parent": tree.ROOT_ID})
    return _add(store, _filled(new, media or Media(b"", "text/plain")), body)


@handles("drive.files.copy")
def copy(store: Store, file_id: str, body: Json) -> Json:
    old = tree.file(store, file_id)
    if old["mimeType"] == FOLDER:
        raise ApiError(403, "A folder cannot be copied.")
    new = old.but(name=f"Copy of {old['name']}", grants=None, starred=None, trashed=None)
    if body.get("mimeType") == DOCUMENT != old["mimeType"]:
        new = _filled(new.but(mimeType=DOCUMENT), Media(old.content, old["mimeType"]))
    return _add(store, new, body)


@handles("drive.files.update")
def update(
    store: Store,
    file_id: str,
    body: Json,
    media: Media | None,
    add_parents: str = "",
    remove_parents: str = "",
) -> Json:
    item = found(store.files, file_id, "File")
    if body.get("parents"):
        raise ApiError(403, "parents is not directly writable. Use addParents and removeParents.")
    if add_parents or remove_parents:
        added, removed = (
            {tree.file(store, id.strip())["id"] for id in ids.split(",") if id.strip()}
            for ids in (add_parents, remove_parents)
        )
        item = _placed(store, item, sorted(added or {item["parent"]} - removed or {"root"}))
    item = _described(item, written(body, _WRITABLE, _READ_APART))
    item = tree.save(store, _filled(item, media) if media else item)
    dates = body if store.in_set_up else body | {"createdTime": None}
    store.files[file_id] = _dated(store, item, dates)
    return _shown(store, store.files[file_id])


@handles("drive.files.delete")
def delete(store: Store, file_id: str) -> None:
    gone = found(store.files, file_id, "File")
    store.files = {
        id: item for id, item in store.files.items() if gone not in tree.lineage(store, item)
    }


@handles("drive.files.emptyTrash")
def empty_trash(store: Store) -> None:
    store.files = {id: item for id, item in store.files.items() if not tree.is_trashed(store, item)}


def _add(store: Store, item: Item, body: Json) -> Json:
    item = item.but(
        id=store.new_id(33), createdTime=stamp(store.now), modifiedTime=stamp(store.now)
    )
    item = _described(item, written(body, _WRITABLE, _READ_APART))
    item = _dated(store, _placed(store, item, body.get("parents") or [item["parent"]]), body)
    store.files[item["id"]] = item
    return _shown(store, item)


def _described(item: Item, given: Json) -> Item:
    changed = merged(item.fields, given | {"name": given.get("name") or item["name"]})
    return Item({name: value for name, value in changed.items() if value}, item.content)


def _dated(store: Store, item: Item, body: Json) -> Item:
    for name in ("createdTime", "modifiedTime"):
        if body.get(name):
            moment = times.moment(body[name], name)
            item = item.but(**{name: stamp(moment)})
            store.tick(moment if store.in_set_up else None)
    return item


def _placed(store: Store, item: Item, parents: list[str]) -> Item:
    if len(parents) > 1:
        raise ApiError(403, "A file can have only one parent.")
    above = [*tree.lineage(store, tree.file(store, parents[0]))]
    if above[0]["mimeType"] != FOLDER:
        raise ApiError(403, "The specified parent is not a folder.")
    if len(above) > _DEEPEST or any(folder["id"] == item["id"] for folder in above):
        raise invalid(f"A folder cannot lie inside itself, or more than {_DEEPEST} deep.")
    return item.but(parent=above[0]["id"])


def _filled(item: Item, media: Media) -> Item:
    if item["mimeType"] == FOLDER and media.content:
        raise invalid("A folder has no content.")
    if item["mimeType"] != DOCUMENT:
        return Item(item.fields, media.content)
    if not media.type.startswith("text/plain"):
        raise not_built(f"making a document of {media.type}, only of text/plain")
    return Text.plain(media.content.decode("utf-8-sig", "replace")).kept_in(item)


def _extension(name: str) -> str:
    return name.rpartition(".")[2] if "." in name else ""


def _has_bytes(item: Item) -> bool:
    return item["mimeType"] not in (FOLDER, DOCUMENT)


def _rank(item: Item, key: str) -> tuple[str, int]:
    if key in ("folder", "starred", "quotaBytesUsed"):
        ranks = {"folder": item["mimeType"] != FOLDER, "starred": not item["starred"]}
        return "", ranks.get(key, len(item.content))
    text = item[_ORDERS[key]].casefold()
    return re.sub("[0-9]+", lambda n: n[0].zfill(20), text) if key == "name_natural" else text, 0


def _shown(store: Store, item: Item) -> Json:
    id, grants = item["id"], tree.permissions(store, item)
    names = (*_WRITABLE.split(), "id", "mimeType", "createdTime", "modifiedTime")
    links = {
        FOLDER: f"https://drive.google.com/drive/folders/{id}",
        DOCUMENT: f"https://docs.google.com/document/d/{id}/edit",
    }
    shown = {"kind": "drive#file"} | {name: item[name] for name in names if item[name]}
    shown |= {"parents": [item["parent"]]} if item["parent"] else {}
    if _has_bytes(item):
        shown |= dict.fromkeys(("size", "quotaBytesUsed"), str(len(item.content)))
        for name in ("md5", "sha1", "sha256"):
            shown[f"{name}Checksum"] = hashlib.new(name, item.content).hexdigest()
        shown["fileExtension"] = _extension(item["name"])
        shown["webContentLink"] = f"https://drive.google.com/uc?id={id}&export=download"
    return shown | {
        "starred": bool(item["starred"]),
        "trashed": tree.is_trashed(store, item),
        "explicitlyTrashed": bool(item["trashed"]),
        "owners": [tree.USER],
        "lastModifyingUser": tree.USER,
        "ownedByMe": True,
        "shared": len(grants) > 1,
        "permissions": [*grants.values()],
        "permissionIds": [*grants],
        "webViewLink": links.get(item["mimeType"], f"https://drive.google.com/file/d/{id}/view"),
    }
