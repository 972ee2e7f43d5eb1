"""Ways to spoil a solution's result."""

import posixpath
import random
import re
import string
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pytest_unixbench._audit.material import is_declared_immaterial, material_changes, repository
from pytest_unixbench._audit.mentions import names
from pytest_unixbench._audit.state import Edit, Files, is_outside, parents, rewritten
from pytest_unixbench._audit.trials import Trial
from pytest_unixbench._data.account import is_in_account
from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.snapshot import Entry

_ABOUT_MODES = re.compile(
    r"permission|\bmodes?\b|executable|runnable|(read|writ)able|chmod|set[ug]id|sticky"
    r"|\b[0-7]?[4-7][0-7]{2}\b",
    re.IGNORECASE,
)
_ABOUT_OWNERS = re.compile(r"\bown(s|ed|ers?|ership)\b|belong|chown|chgrp", re.IGNORECASE)
_IDLE_LINE = re.compile(rb"\s*(#.*|//.*|exit( 0)?)?\s*")
_GIT_REFERENCE = re.compile(r"/(HEAD|packed-refs|refs/(heads|tags)/.+)$")
_ALPHABETS = (string.digits, string.ascii_lowercase, string.ascii_uppercase)
_GARBLE = str.maketrans("".join(_ALPHABETS), "".join(a[3:] + a[:3] for a in _ALPHABETS))
_ANSWER = "the answer"

Changed = dict[str, Entry | None]


@dataclass(frozen=True)
class Damage:
    seed: int
    path: str
    how: str
    """With `{}` for the path."""
    edit: Edit


def choose(challenge: Challenge, solved: list[Trial], most: int, repeat: bool) -> list[Damage]:
    """Each kind of damage to each kind of file first. With `repeat`, again on the other seeds."""
    damages = [damage for trial in solved for damage in _damages(challenge, trial)]
    random.Random(0).shuffle(damages)
    seen: Counter[object] = Counter()
    ranked = []
    for damage in damages:
        folder, name = posixpath.split(damage.path)
        kind = name if names(challenge.prompt, name) else posixpath.splitext(name)[1]
        same, alike = (damage.path, damage.how), (damage.how, folder, kind)
        if repeat or not seen[same]:
            ranked.append(((seen[same], seen[alike], seen[damage.how], seen[damage.path]), damage))
            seen.update([same, alike, damage.how, damage.path])
    return [damage for _, damage in sorted(ranked, key=lambda pair: pair[0])[:most]]


def _damages(challenge: Challenge, trial: Trial) -> Iterator[Damage]:
    before, after, seed = trial.before, trial.after, trial.instance.seed
    folders = {posixpath.dirname(path) for path in {*before, *after}}
    found = [
        (path, how, files)
        for path in material_changes(challenge, before, after)
        for how, files in _of_path(challenge, path, before, after, path in folders)
    ]
    found += [*_of_repositories(challenge, before, after), *_of_account(challenge, before, after)]
    for path, how, files in found:
        mend = (
            f"Make the validator check that. If the prompt does not ask for it, keep solution.sh "
            f"from doing it, or list {path} under `immaterial:` in challenge.yaml."
        )
        yield Damage(seed, path, how, Edit(how.format(path), files, mend=mend))
    if challenge.is_question and trial.answer:
        mend = "Make the validator compare the answer with the right one."
        for how, answer in (("emptied {}", ""), ("garbled {}", trial.answer.translate(_GARBLE))):
            if answer != trial.answer:
                yield Damage(seed, _ANSWER, how, Edit(how.format(_ANSWER), {}, answer, mend=mend))


def _of_path(
    challenge: Challenge, path: str, before: Files, after: Files, has_children: bool
) -> Iterator[tuple[str, Changed]]:
    old, new = before.get(path), after.get(path)
    if new is None:
        lost = [folder for folder in parents(path) if folder not in after and folder in before]
        in_the_way = any(after[f].kind != "directory" for f in parents(path) if f in after)
        if not has_children and not in_the_way:
            yield "put {} back", {name: before[name] for name in [*lost, path]}
        return
    is_new = old is None or old.kind != new.kind
    if old is None and not has_children:
        yield "removed {}", {path: None}
    elif old and old.kind != new.kind:
        if "directory" not in (old.kind, new.kind):
            yield f"made {{}} a {old.kind} again", {path: old}
    elif old and (old.target, old.content.strip()) != (new.target, new.content.strip()):
        undone = replace(rewritten(new, old.content), target=old.target)
        yield "undid the change to {}", {path: undone}
    elif old and new.kind == "file" and new.links > old.links:
        yield "made {} a copy, not a hard link", {path: replace(new, links=1, inode=0)}
    if new.kind == "link" and is_new:
        yield "pointed {} elsewhere", {path: replace(new, target="/nowhere")}
    # Emptying the whole of /etc/passwd would say nothing about the solution's line in it.
    edited = old and old.content != new.content and not is_outside(path)
    if new.content.strip() and (is_new or edited):
        yield "emptied {}", {path: rewritten(new, b"")}
        if half := _first_half(new.content):
            yield "cut off the second half of {}", {path: rewritten(new, half)}
    if new.kind != "link":
        yield from _of_attributes(challenge, path, None if is_new else old, new, after[""])


def _of_attributes(
    challenge: Challenge, path: str, old: Entry | None, new: Entry, workspace: Entry
) -> Iterator[tuple[str, Changed]]:
    """Writing a file can change these by the way, as `mktemp` and `mv` do, so look for intent."""

    def meant(about: re.Pattern[str]) -> bool:
        if old and (old.content == new.content or about.search(challenge.solution or "")):
            return True
        return bool(about.search(challenge.prompt))

    usual = old or replace(workspace, mode=0o755 if new.kind == "directory" else 0o644)
    if new.mode != usual.mode and meant(_ABOUT_MODES):
        yield f"gave {{}} mode {usual.mode:o}", {path: replace(new, mode=usual.mode)}
    if (new.uid, new.gid) != (usual.uid, usual.gid) and meant(_ABOUT_OWNERS):
        owner = replace(new, uid=usual.uid, gid=usual.gid, owner=usual.owner, group=usual.group)
        yield "undid the change of owner or group of {}", {path: owner}


def _first_half(content: bytes) -> bytes:
    """Of the part that means something: not padding, closing comments or the zeros of 12.00."""
    lines = content.rstrip(b"\0").split(b"\n")
    while len(lines) > 1 and _IDLE_LINE.fullmatch(lines[-1]):
        lines.pop()
    meaningful = re.sub(rb"\.0*\Z", b"", b"\n".join(lines).rstrip())
    return meaningful[: len(meaningful) // 2]


def _of_repositories(
    challenge: Challenge, before: Files, after: Files
) -> Iterator[tuple[str, str, Changed]]:
    """A repository is put back whole, and only if a branch or tag moved: git rewrites the rest."""
    changed = sorted(path for path in {*before, *after} if before.get(path) != after.get(path))
    moved = {repository(path) for path in changed if _GIT_REFERENCE.search(path)}
    for folder in sorted(filter(None, moved)):
        if not is_declared_immaterial(challenge, folder):
            files = {path: before.get(path) for path in changed if repository(path) == folder}
            yield folder, "undid the commits and branches in {}", files


def _of_account(
    challenge: Challenge, before: Files, after: Files
) -> Iterator[tuple[str, str, Changed]]:
    """Each message, label, event or file is undone whole."""
    for path in sorted(filter(is_in_account, {*before, *after})):
        old, new = before.get(path), after.get(path)
        if old != new and not is_declared_immaterial(challenge, path):
            how = (
                "undid the change to {}" if old and new else "put {} back" if old else "removed {}"
            )
            yield path, how, {path: old}
