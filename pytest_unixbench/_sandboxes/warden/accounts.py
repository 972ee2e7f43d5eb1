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


def find_user(name: str) -> tuple[int, int, list[int], str]:
    """Its uid, gid, further groups and home."""
    if name == "root":
        return 0, 0, [0], "/root"
    for row in _table("/etc/passwd"):
        if row[0] == name and len(row) > 5 and row[3].isdecimal():
            groups = [
                int(group[2]) for group in _table("/etc/group") if name in group[3].split(",")
            ]
            return int(row[2]), int(row[3]), [int(row[3]), *groups], row[5]
    raise OSError(f"there is no user {name}")
