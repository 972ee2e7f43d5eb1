"""Users and groups, read from their files: the C library would load code that the agent chose."""

from pytest_unixbench._sandboxes.warden.files import read_file


def _table(path: str) -> list[list[str]]:
    try:
        lines = read_file(path, 2**22).decode(errors="replace").splitlines()
    except OSError:
        return []
    rows = (line.split(":") for line in lines)
    return [row for row in rows if len(row) > 3 and row[2].isdecimal()]


def names(path: str) -> dict[int, str]:
    return {int(row[2]): row[0] for row in reversed(_table(path))}


def owners() -> dict[str, dict[int, str]]:
    return {"users": names("/etc/passwd"), "groups": names("/etc/group")}


def find_user(name: str) -> tuple[str, int, int, list[int], str]:
    """Its name, uid, gid, further groups and home. As for Docker: a name or id, then `:group`."""
    if name == "root":
        return name, 0, 0, [0], "/root"
    user, _, group = name.partition(":")
    rows = [row for row in _table("/etc/passwd") if len(row) > 5 and row[3].isdecimal()]
    rows += [[user, "", user, "0", "", "/"]] * user.isdecimal()
    row = next((row for row in rows if user in (row[0], row[2])), None)
    groups = _table("/etc/group")
    gid = next((each[2] for each in groups if each[0] == group), group or (row[3] if row else ""))
    if row is None or not gid.isdecimal():
        raise OSError(f"there is no user {name}")
    further = [int(each[2]) for each in groups if row[0] in each[3].split(",") and not group]
    return row[0], int(row[2]), int(gid), [int(gid), *further], row[5]
