"""Drive's tree of folders, down which trash and sharing are inherited."""

import hashlib
from collections.abc import Iterator

from pytest_unixbench._google.practice.store import Item, Store, found, stamp
from pytest_unixbench._google.wire import Json
from pytest_unixbench.kit.google import ME

FOLDER, DOCUMENT = "application/vnd.google-apps.folder", "application/vnd.google-apps.document"
ROLES = ("reader", "commenter", "writer", "owner")
ROOT_ID = "0AMyDrive"
USER = {"kind": "drive#user", "emailAddress": ME, "displayName": "Me", "me": True}
_ROOT = {"id": ROOT_ID, "name": "My Drive", "mimeType": FOLDER}
_ROOT |= dict.fromkeys(("createdTime", "modifiedTime"), "2020-01-01T00:00:00.000Z")


def file(store: Store, id: str) -> Item:
    return Item(_ROOT) if id in ("root", ROOT_ID) else found(store.files, id, "File")


def lineage(store: Store, item: Item) -> Iterator[Item]:
    """It, and the folders above it."""
    yield item
    while item["parent"] in store.files:  # in the audit, a folder may be gone
        yield (item := store.files[item["parent"]])


def is_trashed(store: Store, item: Item) -> bool:
    return any(each["trashed"] for each in lineage(store, item))


def save(store: Store, item: Item) -> Item:
    """With the time of the change, if it is one."""
    if item != store.files.get(item["id"]):
        item = store.files[item["id"]] = item.but(modifiedTime=stamp(store.now))
    return item


def grantee(grant: Json) -> str:
    return str(grant.get("emailAddress") or grant.get("domain") or "anyone").lower()


def permission_id(grant: Json) -> str:
    number = int(hashlib.sha256(grantee(grant).encode()).hexdigest()[:16], 16)
    return "anyoneWithLink" if grant["type"] == "anyone" else f"{number:020}"


def permissions(store: Store, item: Item) -> dict[str, Json]:
    """By id. Each has the highest role that the file or a folder above it gives."""
    grants = [({"type": "user", "emailAddress": ME, "role": "owner"}, item)]
    grants += [(grant, each) for each in lineage(store, item) for grant in each["grants"] or []]
    joined: dict[str, Json] = {}
    for grant, source in sorted(grants, key=lambda pair: -ROLES.index(pair[0]["role"])):
        id = permission_id(grant)
        detail = {"permissionType": "file", "role": grant["role"], "inherited": source is not item}
        new = {"kind": "drive#permission", "id": id, **grant, "permissionDetails": []}
        joined.setdefault(id, new)["permissionDetails"].append(detail)
    return joined
