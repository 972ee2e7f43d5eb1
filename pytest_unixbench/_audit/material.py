"""Tell what a solution was asked to change from what merely changed along the way."""

import posixpath

from pytest_unixbench._audit.mentions import names, outside_paths
from pytest_unixbench._audit.state import Files, is_outside, parents
from pytest_unixbench._data.account import is_in_account
from pytest_unixbench._data.challenge import Challenge, matches
from pytest_unixbench._data.snapshot import Entry

VOLATILE = ["*.pid", "*.sock", "*.lock", "*-wal", "*-shm", "*-journal", "nohup.out"]
VOLATILE += ["__pycache__", "*.pyc", ".cache", ".*_cache", "*.o"]
"""Programs make, change and remove these as they please."""
_BY_PRODUCTS = ["*.log", "*.bak", "*.orig", "*~", "*.swp", ".*_history", ".viminfo", ".lesshst"]
_BY_PRODUCTS += [".bashrc", ".bash_logout", ".profile", "known_hosts*", "*.srl", "*.csr"]
_SERVICE_DATA = ["/var/lib", "/var/log", "/var/cache", "/var/run", "/run"]
_SCRATCH = ["/tmp", "/var/tmp", *_SERVICE_DATA]
_TOO_WIDE = ("/etc", "/usr", "/var", "/tmp", "/home", "/root", "/lib", "/usr/share")


def repository(path: str) -> str | None:
    """The git folder that a path is in."""
    return next((folder for folder in [*parents(path), path] if folder.endswith(".git")), None)


def watched_outside(challenge: Challenge) -> list[str]:
    """Where the solution's work outside the working directory is looked for."""
    asked = [path for path in outside_paths(challenge.prompt) if not matches(path, _SERVICE_DATA)]
    used = [path for path in outside_paths(challenge.solution or "") if not matches(path, _SCRATCH)]
    return [path for path in dict.fromkeys(asked + used) if path not in _TOO_WIDE][:50]


def material_changes(challenge: Challenge, before: Files, after: Files) -> list[str]:
    changed = (p for p in sorted({*before, *after}) if _differ(before.get(p), after.get(p)))
    return [p for p in changed if p and _is_material(challenge, p, before.get(p), after.get(p))]


def is_declared_immaterial(challenge: Challenge, path: str) -> bool:
    rules = challenge.metadata.compare
    passed_over = rules.ignore + rules.allow_extra * (path not in (challenge.endup or {}))
    only_endup = challenge.validate_py is None and challenge.validate_sh is None
    return matches(path, challenge.metadata.immaterial + passed_over * only_endup)


def _differ(old: Entry | None, new: Entry | None) -> bool:
    return old != new or bool(old and new and new.kind == "file" and new.links > old.links)


def _is_material(challenge: Challenge, path: str, old: Entry | None, new: Entry | None) -> bool:
    if is_declared_immaterial(challenge, path) or repository(path) or is_in_account(path):
        return False
    if any(entry and entry.kind == "socket" for entry in (old, new)):
        return False
    prompt, name = challenge.prompt, posixpath.basename(path)
    if is_outside(path) and not names(f"{prompt}\n{challenge.solution}", name):
        named_folders = outside_paths(prompt)
        if not any(folder in named_folders for folder in parents(path)):
            return False
    only_grew = new and (not old or (old.content != new.content and _extends(new, old)))
    if matches(path, VOLATILE + _BY_PRODUCTS * bool(only_grew)):
        by_kind = "" if old is None or only_grew else posixpath.splitext(name)[1]
        return names(prompt, name) or names(prompt, by_kind)
    return True


def _extends(new: Entry, old: Entry) -> bool:
    return new.content.startswith(old.content)
