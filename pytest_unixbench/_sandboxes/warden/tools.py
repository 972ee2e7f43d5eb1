"""Notice changes to the programs and libraries that a validator's commands would run.

A file's change time cannot be set or put back by any process in a sandbox.
"""

import os
import stat

_PROGRAMS = ("/usr/bin", "/usr/sbin")
_LIBRARIES = ("/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share/perl", "/usr/share/perl5")
_TREES = (*_PROGRAMS, *_LIBRARIES, "/etc/alternatives", "/etc/perl")
_SINGLE = ("/bin", "/sbin", "/lib", "/lib64", "/usr", "/etc/ld.so.preload", "/etc/ld.so.cache")
_NOT_CODE = ("/usr/lib/systemd", "/usr/lib/tmpfiles.d", "/usr/lib/cgi-bin")
_PYTHON_START_UP = (".pth", "customize.py", "customize", "customize.pyc")
_HOME_START_UP = (".curlrc", ".config/curlrc", ".wgetrc", ".sqliterc", ".jq")


def fingerprints() -> dict[str, object]:
    pending = [*_TREES, *(f"/etc/{name}" for name in _names("/etc") if name.startswith("python"))]
    for version in _names("/usr/local/lib"):
        packages = f"/usr/local/lib/{version}/dist-packages"
        hooks = [name for name in _names(packages) if name.endswith(_PYTHON_START_UP)]
        pending += [f"{packages}/{name}" for name in hooks]
    homes = ["/root", *(f"/home/{name}" for name in _names("/home"))]
    found = walk(pending + [f"{home}/{name}" for home in homes for name in _HOME_START_UP])
    for path in _SINGLE:
        _note(found, path)
    return found


def walk(pending: list[str]) -> dict[str, object]:
    found: dict[str, object] = {}
    while pending and len(found) < 10**6:
        path = pending.pop()
        if path not in _NOT_CODE and _note(found, path):
            pending += [f"{path}/{name}" for name in _names(path)]
    return found


def changed(before: dict[str, object]) -> list[str]:
    after = fingerprints()
    paths = [path for path in {*before, *after} if before.get(path) != after.get(path)]
    return sorted(path for path in paths if path in before or not _is_new_program(path, before))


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
