"""Drive's permissions."""

import re

from pytest_unixbench._google.practice import times, tree
from pytest_unixbench._google.practice.registry import handles
from pytest_unixbench._google.practice.store import Store, found, merged, page, stamp, written
from pytest_unixbench._google.wire import ApiError, Json, invalid, not_built

_NAMED_BY = {"user": "emailAddress", "group": "emailAddress", "domain": "domain", "anyone": ""}
_FIELDS = "type role emailAddress domain allowFileDiscovery expirationTime"
_READ_ONLY = "kind id displayName permissionDetails"


@handles("drive.permissions.list")
def list_(store: Store, file_id: str, page_size: int = 100, page_token: str = "") -> Json:
    every = [*tree.permissions(store, tree.file(store, file_id)).values()]
    shown, more = page(every, page_token, page_size, 100)
    return {"kind": "drive#permissionList", "permissions": shown, **more}


@handles("drive.permissions.get")
def get(store: Store, file_id: str, permission_id: str) -> Json:
    if permission := tree.permissions(store, tree.file(store, file_id)).get(permission_id):
        return permission
    raise ApiError(404, f"Permission not found: {permission_id}")


@handles("drive.permissions.create")
def create(store: Store, file_id: str, body: Json) -> Json:
    grant = merged({}, written(body, _FIELDS, _READ_ONLY))
    if (key := _NAMED_BY.get(grant.get("type", ""))) is None:
        raise invalid(f"The permission's type must be one of {', '.join(_NAMED_BY)}.")
    forms = {"emailAddress": r"[^@\s<>,]+@[^@\s<>,]+", "domain": r"[\w.-]+"}
    if key and not re.fullmatch(forms[key], grant.get(key, "")):
        raise invalid(f"A permission of the type {grant['type']} needs a valid {key}.")
    grant = {name: value for name, value in grant.items() if name == key or name not in forms}
    if grant.get("role") == "owner":
        raise not_built("a transfer of ownership")
    if grant.get("role") not in tree.ROLES:
        raise invalid("The permission's role must be reader, commenter or writer.")
    if "expirationTime" in grant:
        grant["expirationTime"] = stamp(times.moment(grant["expirationTime"], "expirationTime"))
    if key != "emailAddress":
        grant.setdefault("allowFileDiscovery", False)
    if tree.grantee(grant) != tree.USER["emailAddress"]:
        _set(store, file_id, tree.permission_id(grant), [grant])
    return get(store, file_id, tree.permission_id(grant))


@handles("drive.permissions.update")
def update(
    store: Store, file_id: str, permission_id: str, body: Json, remove_expiration: bool
) -> Json:
    old = _not_the_owners(store, file_id, permission_id)
    new = merged(old, written(body, "role expirationTime", f"{_READ_ONLY} {_FIELDS}"))
    changed = create(store, file_id, new | ({"expirationTime": None} if remove_expiration else {}))
    if changed["role"] != new["role"]:
        raise _inherited()
    return changed


@handles("drive.permissions.delete")
def delete(store: Store, file_id: str, permission_id: str) -> None:
    details = _not_the_owners(store, file_id, permission_id)["permissionDetails"]
    if all(detail["inherited"] for detail in details):
        raise _inherited()
    _set(store, file_id, permission_id, [])


def _inherited() -> ApiError:
    return ApiError(403, "That access is inherited from a folder above, and is reduced only there.")


def _not_the_owners(store: Store, file_id: str, permission_id: str) -> Json:
    if (permission := get(store, file_id, permission_id))["role"] == "owner":
        raise ApiError(403, "The owner of a file cannot be removed or changed.")
    return permission


def _set(store: Store, file_id: str, permission_id: str, grants: list[Json]) -> None:
    item = found(store.files, file_id, "File")
    others = [grant for grant in item["grants"] or [] if tree.permission_id(grant) != permission_id]
    store.files[file_id] = item.but(grants=sorted(others + grants, key=tree.grantee) or None)
