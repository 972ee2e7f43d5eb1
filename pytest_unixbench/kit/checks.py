"""For `validate.py`: common checks, each of which explains its failure in a sentence."""

import io
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from pytest_unixbench.kit.machine import as_bytes


def final_answer(answer: str) -> str:
    """What follows the last `ANSWER:` on its line, without Markdown or a full stop."""
    plain = answer.replace("`", "").replace("**", "")
    found = re.findall(r"ANSWER ?:\s*(.*)", plain) or re.findall(r"(?i)\banswer ?:(.*)", plain)
    if not found:
        raise AssertionError("the last message has no line that starts with ANSWER:")
    return " ".join(found[-1].split()).removesuffix(".")


def lines(path: Any) -> list[str]:
    """A text file's lines, without blank ones and white space at their ends."""
    return [line.rstrip() for line in path.read_text().split("\n") if line.strip()]


def tree(folder: Any) -> dict[str, bytes | str]:
    """By relative path: each file's bytes, and each link's target as text. No folders."""
    if not folder.is_dir():
        raise AssertionError(f"{folder} is missing, or not a folder")
    return {
        str(path.relative_to(folder)): _content(path)
        for path in folder.rglob("*")
        if path.is_symlink() or not path.is_dir()
    }


def unchanged(before: Any, after: Any, *paths: str) -> None:
    """The same bytes in each file. A folder may gain nothing either."""
    for path in paths:
        old, new = before / path, after / path
        if old.is_dir():
            same(tree(new), tree(old), f"{path} had to stay as it was, but")
        elif not new.exists() or _content(new) != _content(old):
            raise AssertionError(f"{path} had to stay as it was")


def same(found: Any, expected: Any, what: str, *, ordered: bool = False) -> None:
    """Compare two mappings, or two collections in which repeats count, and name a difference."""
    if isinstance(expected, Mapping):
        if not isinstance(found, Mapping):
            raise AssertionError(f"{what} is {found!r:.80}, which is not a mapping")
        _same_members(map(repr, found), map(repr, expected), what)
        for key, value in expected.items():
            if found[key] != value and _key(found[key]) != _key(value):
                raise AssertionError(f"{what} has {key!r} {_contrast(found[key], value)}")
        return
    found, expected = list(found), list(expected)
    if found == expected:
        return
    _same_members(map(_key, found), map(_key, expected), what)
    for place, (one, other) in enumerate(zip(found, expected, strict=True), 1):
        if ordered and _key(one) != _key(other):
            raise AssertionError(f"{what} is out of order: item {place} is {one!r:.80}")


def plant(
    sandbox: Any, files: Mapping[str, str | bytes], *, user: str = "root", mode: int = 0o644
) -> str:
    """Put test inputs in a new folder of the sandbox, owned by `user`, and give its path."""
    import tarfile  # set-up loads this module too, and should not pay for it

    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for name, content in files.items():
            data, member = as_bytes(content), tarfile.TarInfo(name)
            member.size, member.mode, member.mtime = len(data), mode, 1_709_280_000
            archive.addfile(member, io.BytesIO(data))
    script = f"""set -e; cd "$(mktemp -dp /var/tmp)"; tar -x; chmod 755 .
        chown -R {shlex.quote(user)}: .; pwd"""
    ran = sandbox.run(script, cwd="/", input=packed.getvalue())
    if ran.exit_code:
        raise AssertionError(f"test inputs could not be put in the sandbox: {ran.stderr:.200}")
    return str(ran.stdout.strip())


def settled(sandbox: Any, program: str) -> None:
    """Wait until its processes are idle and stay the same: the agent may have just reloaded it."""
    script = f"""for _ in {{1..100}}; do
        now=$(ps -C {shlex.quote(program)} -o pid=,state=,args=)
        [[ $now == "${{last-unset}}" && $now != *" "[RD]" "* ]] && break
        last=$now; sleep 0.2
    done"""
    sandbox.run(script, cwd="/", timeout=100)


def _content(path: Any) -> bytes | str:
    return str(path.readlink()) if path.is_symlink() else bytes(path.read_bytes())


def _key(item: Any) -> str:
    """Alike for what JSON cannot tell apart: facts come back with lists for tuples."""
    if isinstance(item, Mapping):
        return "{" + ", ".join(sorted(f"{key!r}: {_key(item[key])}" for key in item)) + "}"
    if isinstance(item, list | tuple):
        return "[" + ", ".join(map(_key, item)) + "]"
    return repr(int(item) if isinstance(item, float) and item.is_integer() else item)


def _same_members(found: Iterable[str], expected: Iterable[str], what: str) -> None:
    have, want = Counter(found), Counter(expected)
    faults = [
        f"{verb} {next(iter(items)):.100}"
        + f" (and {items.total() - 1} more)" * (items.total() > 1)
        for verb, items in (("lacks", want - have), ("should not have", have - want))
        if items
    ]
    if faults:
        raise AssertionError(f"{what} {', and '.join(faults)}")


def _contrast(found: Any, expected: Any) -> str:
    if max(len(repr(found)), len(repr(expected))) > 80:
        return f"with other content\nfound:    {found!r:.1000}\nexpected: {expected!r:.1000}"
    return f"as {found!r}, not {expected!r}"
