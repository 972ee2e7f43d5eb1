"""Notice changes to the programs and libraries that a validator's commands would run.

A file's change time cannot be set or put back by any process in a sandbox.
"""

import os
import stat
import time

_PROGRAMS = ("/usr/bin", "/usr/sbin")
_LIBRARIES = ("/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share/perl", "/usr/share/perl5")
_TREES = (*_PROGRAMS, *_LIBRARIES, "/etc/alternatives", "/etc/perl")
_SINGLE = ("/bin", "/sbin", "/lib", "/lib64", "/usr", "/etc/ld.so.preload", "/etc/ld.so.cache")
_NOT_CODE = ("/usr/lib/systemd", "/usr/lib/tmpfiles.d", "/usr/lib/cgi-bin")
_PYTHON_START_UP = (".pth", "customize.py", "customize", "customize.pyc")
_HOME_START_UP = (".curlrc", ".config/curlrc", ".wgetrc", ".sqliterc", ".jq")
_STARTED = time.time() - 1
with open("/proc/self/mountinfo", errors="replace") as _table:
    _MOUNTS = {line.split()[4]: line.partition(" - ")[2].split()[0] for line in _table}


def fingerprints(skipped: "list[str] | None" = None) -> dict[str, object]:
    """Given a list, it skips the folders that are as the image has them, and names them there."""
    pending = [*_TREES, *(f"/etc/{name}" for name in _names("/etc") if name.startswith("python"))]
    for version in _names("/usr/local/lib"):
        packages = f"/usr/local/lib/{version}/dist-packages"
        hooks = [name for name in _names(packages) if name.endswith(_PYTHON_START_UP)]
        pending += [f"{packages}/{name}" for name in hooks]
    homes = ["/root", *(f"/home/{name}" for name in _names("/home"))]
    found = walk(pending + [f"{home}/{name}" for home in homes for name in _HOME_START_UP], skipped)
    for path in _SINGLE:
        _note(found, path)
    return found


def walk(pending: list[str], skipped: "list[str] | None" = None) -> dict[str, object]:
    found: dict[str, object] = {}
    while pending and len(found) < 10**6:
        path = pending.pop()
        if path not in _NOT_CODE and _note(found, path):
            if skipped is not None and _is_untouched(path):
                skipped.append(f"{path}/")
            else:
                pending += [f"{path}/{name}" for name in _names(path)]
    return found


def changed(before: dict[str, object]) -> list[str]:
    skipped: list[str] = []
    after = fingerprints(skipped)
    untouched = tuple(skipped)
    compared = {*after, *(path for path in before if not path.startswith(untouched))}
    paths = [path for path in compared if before.get(path) != after.get(path)]
    return sorted(path for path in paths if path in before or not _is_new_program(path, before))


def _is_untouched(folder: str) -> bool:
    """An overlay copies up every folder above a change. That renews its change time, and makes
    it a merged folder, which has one link.
    """
    mounts = [path for path in _MOUNTS if path != "/"]
    if _MOUNTS.get("/") != "overlay" or any(_overlap(folder, path) for path in mounts):
        return False
    try:
        status = os.lstat(folder)
    except OSError:
        return False
    return status.st_nlink > 1 and status.st_ctime < _STARTED


def _overlap(one: str, other: str) -> bool:
    return f"{one}/".startswith(f"{other}/") or other.startswith(f"{one}/")


def _is_new_program(path: str, before: dict[str, object]) -> bool:
    """Installing a program under a name of its own replaces nothing."""
    folder, name = os.path.split(path)
    known = any(f"{other}/{name}" in before for other in _PROGRAMS)
    return folder in (*_PROGRAMS, "/etc/alternatives") and not known


def _note(found: dict[str, object], path: str) -> bool:
    try:
        status = os.lstat(path)
    except OSError:
        return False
    if stat.S_ISDIR(status.st_mode):
        found[path] = "directory"
        return True
    found[path] = (status.st_ctime_ns, status.st_ino, status.st_size)
    return False


def _names(path: str) -> list[str]:
    try:
        return os.listdir(path)
    except OSError:
        return []
