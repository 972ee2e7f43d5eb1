"""The `filesystem` evaluator. Its checks read through the warden, never through a program."""

import configparser
import json
import stat
from datetime import UTC, datetime
from typing import Any, Literal

from pytest_unixbench._data.foreign import StudioTask
from pytest_unixbench._data.snapshot import Entry
from pytest_unixbench._sandboxes.sandbox import Sandbox, Status
from pytest_unixbench._validation.diff import unified_diff
from pytest_unixbench._validation.studio.places import content, deliver, located, run, text

_KINDS = {"file": stat.S_ISREG, "folder": stat.S_ISDIR}
_TIMES = {"last_modified": "modified", "creation_time": "changed"}


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)


def require_same(path: str, found: bytes, expected: bytes) -> None:
    if found != expected:
        short = max(len(found), len(expected)) < 60
        sides = (data.decode(errors="replace") for data in (found, expected))
        how = "holds {!r}, not {!r}".format(*sides) if short else "differs from what is expected"
        raise AssertionError(f"{path} {how}\n{unified_diff(expected, found, 'expected', path)}")


class Filesystem:
    def exists(self, sandbox: Sandbox, file_to_check: dict[str, bool]) -> None:
        for path, wanted in file_to_check.items():
            problem = "does not exist" if wanted else "should not exist"
            require(bool(_find(path, sandbox)) == wanted, f"{path} {problem}")

    def type_check(
        self, sandbox: Sandbox, file_to_check: dict[str, Literal["file", "folder"]]
    ) -> None:
        for path, kind in file_to_check.items():
            require(_KINDS[kind](_status(path, sandbox).mode), f"{path} is not a {kind}")

    def permissions_check(self, sandbox: Sandbox, file_to_check: dict[str, str | int]) -> None:
        for path, given in file_to_check.items():
            mode, wanted = _status(path, sandbox).mode, str(given)
            found = stat.filemode(mode)
            if wanted.removeprefix("0o").isdigit():
                bits = int(wanted, 8)
                found, wanted = f"{mode & (0o7777 if bits > 0o777 else 0o777):o}", f"{bits:o}"
            require(found == wanted, f"{path} has the permissions {found}, not {wanted}")

    def content_check(
        self,
        sandbox: Sandbox,
        file_to_check: dict[str, str],
        method: Literal["exact", "strip"] = "exact",
    ) -> None:
        strips = {"exact": False, "strip": True}[method]
        for path, wanted in file_to_check.items():
            sides = (side.strip() if strips else side for side in (text(path, sandbox), wanted))
            require_same(path, *(side.encode(errors="surrogateescape") for side in sides))

    def metadata_check(self, sandbox: Sandbox, file_to_check: dict[str, dict[str, Any]]) -> None:
        for path, facts in file_to_check.items():
            for key, wanted in facts.items():
                if key not in ("size", "owner", "group", *_TIMES):
                    raise ValueError(f"there is no metadata named {key!r}")
                found = getattr(_status(path, sandbox), _TIMES.get(key, key))
                if key in _TIMES:
                    found, wanted = (
                        datetime.fromtimestamp(found, UTC),
                        datetime.fromisoformat(wanted),
                    )
                    wanted = wanted.replace(tzinfo=wanted.tzinfo or UTC)
                require(found == wanted, f"{path} has the {key} {found}, not {wanted}")

    def match_file(self, sandbox: Sandbox, task: StudioTask, file_to_check: dict[str, str]) -> None:
        for path, reference in file_to_check.items():
            require_same(path, content(path, sandbox), content(reference, sandbox, task))

    def verify_ini(
        self, sandbox: Sandbox, task: StudioTask, target_path: str, ref_path: str
    ) -> None:
        wanted = _settings(text(ref_path, sandbox, task))
        try:
            found = _settings(text(target_path, sandbox))
        except configparser.Error as error:
            raise AssertionError(f"{target_path} is not a valid INI file: {error}") from None
        require_same(target_path, found, wanted)

    def check_json_settings(self, sandbox: Sandbox, path: str, settings: dict[str, Any]) -> None:
        try:
            found = json.loads(content(path, sandbox))
        except (ValueError, RecursionError) as error:
            raise AssertionError(f"{path} is not valid JSON: {error}") from None
        for key, wanted in settings.items():
            require(isinstance(found, dict) and key in found, f"{path} has no key {key!r}")
            require(
                found[key] == wanted, f"{path} has {key!r} as {found[key]!r:.80}, not {wanted!r}"
            )

    def create_file(self, sandbox: Sandbox, path: str, content: str | None = None) -> None:
        sandbox.write(located(path), content or "")

    def mkdir(self, sandbox: Sandbox, path: str) -> None:
        if not _find(path, sandbox):
            sandbox._put(located(path), {"": Entry("directory", mode=0o755)})

    def rm(self, sandbox: Sandbox, path: str) -> None:
        sandbox._remove(located(path))

    def rmdir(self, sandbox: Sandbox, path: str) -> None:
        if (status := _find(path, sandbox)) and stat.S_ISDIR(status.mode):
            sandbox._remove(located(path))

    def rename(self, sandbox: Sandbox, old_name: str, new_name: str) -> None:
        run(sandbox, "mv", "-T", located(old_name), located(new_name))

    def copy(self, sandbox: Sandbox, task: StudioTask, src: str, dest: str) -> None:
        if src in task.data:
            deliver(src, dest, sandbox, task)
        else:
            sandbox._remove(located(dest))
            run(sandbox, "cp", "-rLT", "--preserve=mode", located(src), located(dest))

    def move(self, sandbox: Sandbox, task: StudioTask, src: str, dest: str) -> None:
        if src in task.data:
            deliver(src, src, sandbox, task)
        run(sandbox, "mv", located(src), located(dest))

    def chmod(self, sandbox: Sandbox, path: str, mode: str | int) -> None:
        run(sandbox, "chmod", f"{int(str(mode), 8):05o}", located(path))


def _find(path: str, sandbox: Sandbox) -> Status | None:
    try:
        return sandbox._stat(located(path))
    except OSError:
        return None


def _status(path: str, sandbox: Sandbox) -> Status:
    if status := _find(path, sandbox):
        return status
    raise AssertionError(f"{path} does not exist")


def _settings(source: str) -> bytes:
    """One line for each, in order, so that a difference reads well."""
    parser = configparser.ConfigParser()
    parser.read_string(source)
    lines = [f"[{name}]\n" for name in parser.sections()]
    lines += [f"[{n}] {key} = {v!r}\n" for n in parser.sections() for key, v in parser.items(n)]
    return "".join(sorted(lines)).encode(errors="backslashreplace")
