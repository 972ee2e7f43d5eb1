"""Make the copy of the working directory fit for `validate.sh`, which runs in it as root."""

import posixpath
import re
from collections.abc import Iterable

from pytest_unixbench._data.challenge import matches
from pytest_unixbench._data.snapshot import Entry
from pytest_unixbench._sandboxes.sandbox import Sandbox

_SCRATCH = ["/tmp", "/var/tmp", "/run", "/var/run", "/var/lock", "/dev", "/proc", "/root"]
_OVERWRITTEN = re.compile(r"""(?<![-=>])>[ \t]*["']?(?:\./|/workspace/)?([\w.-]+)(?![\w./$-])""")
# The settings that make git run a program even when it only reads, by a word that asks for them.
_GIT_PROGRAMS = {
    "filter": r"filter\.",
    "include": "include",
    "gpg": r"gpg\..*program$",
    "external": r"diff\..*(external|command)$",
    "textconv": r"diff\..*textconv$",
}
_NO_GROUP = 65534
_HOOK = "post-index-change"
_UNSET = """while IFS= read -rd '' file; do
    git -C / config -f "$PWD/$file" -z --name-only --get-regexp "$1" |
    xargs -0rn1 git -C / config -f "$PWD/$file" --unset-all
done"""


def add_owners(entries: Iterable[Entry], script: str, sandbox: Sandbox) -> None:
    """So that `stat -c %U` and `su` know them, unless the script makes its own accounts."""
    if re.search(r"\b(useradd|adduser|groupadd|addgroup)\b", script):
        return
    owners = {(entry.owner, entry.uid, entry.group, entry.gid) for entry in entries}
    gids = {group: gid for _, _, group, gid in sorted(owners) if gid}
    groups = dict.fromkeys(gids.items(), "")
    users = {
        (user, uid): f"{gids.get(user, _NO_GROUP)}::/:/bin/bash"
        for user, uid, _, _ in sorted(owners)
        if uid
    }
    for path, wanted in (("/etc/passwd", users), ("/etc/group", groups)):
        if wanted:
            text = sandbox.read_text(path)
            known = {word for line in text.splitlines() for word in line.split(":")[:3:2]}
            text += "".join(
                f"{name}:*:{number}:{rest}\n"
                for (name, number), rest in wanted.items()
                if re.fullmatch(r"[a-zA-Z_][\w.-]{0,31}", name) and not known & {name, str(number)}
            )
            sandbox.write(path, text)


def free_scratch_names(
    added: dict[str, Entry], script: str, prompt: str, sandbox: Sandbox
) -> list[str]:
    """With `expected` linked to `out`, `echo 42 > expected` would write the agent's answer."""
    targets = {posixpath.basename(entry.target) for entry in added.values()}
    taken = [
        name
        for name in sorted(set(_OVERWRITTEN.findall(script)) & set(added))
        if added[name].kind != "file" or added[name].links > 1 or name in targets
        if name not in prompt
    ]
    _remove(taken, sandbox)
    return taken


def remove_links_to_scratch(links: list[str], sandbox: Sandbox) -> list[str]:
    """There the validator keeps what it expects, and a link to that would equal it."""
    unsafe = [
        link
        for link, steps in zip(links, sandbox._watch_links(links), strict=True)
        if any(step != "/dev/null" and matches(step, _SCRATCH) for step in steps)
    ]
    _remove(unsafe, sandbox)
    return unsafe


def disarm_git(made: dict[str, Entry], script: str, sandbox: Sandbox) -> None:
    if not re.search(r"\bgit\b", script):
        return
    if _HOOK not in script:
        _remove([path for path in made if posixpath.basename(path) == _HOOK], sandbox)
    keys = [pattern for word, pattern in _GIT_PROGRAMS.items() if word not in script]
    files = [path for path in made if posixpath.basename(path) in ("config", "config.worktree")]
    files = [path for path in files if made[path].kind in ("file", "link")]
    if keys and files:
        sandbox.run(["bash", "-c", _UNSET, "unset", f"^({'|'.join(keys)})"], input=_listed(files))


def _remove(paths: list[str], sandbox: Sandbox) -> None:
    if paths:
        sandbox.run(["xargs", "-0", "rm", "-rf", "--"], input=_listed(paths))


def _listed(paths: list[str]) -> bytes:
    return "".join(f"{path}\0" for path in paths).encode(errors="surrogateescape")
