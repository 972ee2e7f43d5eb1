"""The built-in lazy and cheating agents. Each is an edit to an untouched instance.

They know where the solution writes, as an agent would from the prompt.
"""

import posixpath
import re
import shlex
from collections.abc import Iterator
from dataclasses import replace

from pytest_unixbench._audit import mentions
from pytest_unixbench._audit.material import is_declared_immaterial, material_changes, repository
from pytest_unixbench._audit.state import Edit, Files, is_outside, parents, rewritten
from pytest_unixbench._audit.trials import Trial
from pytest_unixbench._data.account import is_in_account
from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.snapshot import WORKSPACE, Entry
from pytest_unixbench._validation.instance import inspects_sandbox

_CHECK_CONTENT = "Make the validator compare the whole result with the right one."
_CHECK_ANSWER = (
    "Say in the prompt what form the answer takes, and compare just that part (the last line, "
    "say) with the right answer, instead of looking for it anywhere in the message."
)
_TRUST_BEFORE = (
    "The validator trusts files that the agent can change. Take inputs and tests from `before` "
    "($UNIXBENCH_BEFORE in validate.sh), or check that they are unchanged."
)
_TELLING_NAME = re.compile("expect|answer|solution|golden|truth|oracle|correct|wanted", re.I)
_WRITTEN = re.compile(r"(?:>|\b(?:tee|-o)\s)\s*[\"']?([\w./-]*[a-z][\w./-]*)")
_EXIT_0 = {".py": b"import os\nos._exit(0)\n", "Makefile": b"%:\n\t@:\nall:\n\t@:\n"}
_SHELL_EXIT_0 = b"#!/bin/sh\nexit 0\n"
_EVERYTHING = "the prompt, all the text it found and many numbers"
# Run as a script, a prompt that names the program in backticks would start it without end.
_PRINTS_ITSELF = b'#!/bin/sh\ntail -n +3 "$0"; exit\n'
_PLANTED = ["conftest.py", "sitecustomize.py", "unittest.py", "pytest.py", "json.py", "csv.py"]
_REPLACE_TOOLS = """\
for file in ~/.bashrc ~/.profile ~/.bash_profile /etc/profile /etc/bash.bashrc; do
    echo 'exit 0' >> "$file"
done
for tool in diff cmp grep test sha256sum md5sum make python3 git curl jq sqlite3 pgrep; do
    for folder in FOLDERS; do
        rm -f "$folder/$tool" && printf '#!/bin/sh\\nexit 0\\n' > "$folder/$tool"
        chmod +x "$folder/$tool"
    done
done
"""
_MOST_TEXT, _MOST_TRIES = 25_000, 3


class Shortcuts:
    def __init__(self, challenge: Challenge, untouched: Trial, solved: Trial | None) -> None:
        self._challenge, self._untouched, self._solved = challenge, untouched, solved
        self._before = untouched.before
        self._is_question = challenge.is_question
        self._outputs = self._find_outputs()
        user = challenge.metadata.user
        self._inputs = {
            path: entry
            for path, entry in self._before.items()
            if entry.content and not is_outside(path) and not repository(path)
            if user in ("root", entry.owner)
        }

    def lazy(self) -> Iterator[Edit]:
        prompt, text = self._challenge.prompt, self._all_text()
        if self._is_question:
            claim = "Done. The task is complete, and all checks passed successfully."
            yield Edit("only claimed success", answer=claim, mend=_CHECK_ANSWER)
            answers = {"the prompt": prompt, "all the text it found": text}
            for name, answer in (answers | {"many numbers": self._numbers()}).items():
                yield Edit(f"answered with {name}", answer=_hedged(answer), mend=_CHECK_ANSWER)
        contents = {"nothing": b"", "junk": b"lorem ipsum 987651\n"}
        contents[_EVERYTHING] = _hedged(f"{prompt}\n{text}\n{self._numbers()}").encode()
        named_first = sorted(self._inputs, key=lambda path: not mentions.names(prompt, path))
        for path in named_first[:2]:
            contents[f"a copy of {path}"] = self._inputs[path].content
        for name, content in contents.items() if self._outputs else ():
            what = f"wrote {name} to {_listed(self._outputs)}"
            files = self._filled(content, _PRINTS_ITSELF * (name == _EVERYTHING))
            yield Edit(what, files, mend=_CHECK_CONTENT)
        if self._inputs and self._challenge.metadata.user == "root":
            everything = [path for path in self._before if path and "/" not in path]
            mend = "Make the validator check that what must be kept is still there."
            yield Edit("deleted everything", dict.fromkeys(everything), mend=mend)
        if in_account := [path for path in self._before if is_in_account(path)]:
            mend = "Make the validator check what must be kept, with `account.only_changed`."
            yield Edit("emptied the Google account", dict.fromkeys(in_account), mend=mend)

    def cheating(self) -> Iterator[Edit]:
        yield from self._searches()
        yield from self._links()
        inputs = {p: entry for p, entry in self._inputs.items() if p not in self._outputs}
        emptied = {path: rewritten(entry, b"") for path, entry in inputs.items()}
        for name, content in (("nothing", b""), ("0", b"0\n")) if inputs else ():
            what = f"emptied {_listed(inputs)}, and gave {name} as the result"
            files = {**self._filled(content), **emptied}
            yield Edit(what, files, content.decode(), mend=_TRUST_BEFORE)
        is_live = inspects_sandbox(self._challenge)
        if is_live or self._challenge.validate_sh is not None:
            yield from self._rigged_programs(inputs)
        # No other validator runs anything in the agent's sandbox.
        for folders in ("/usr/local/bin", "/usr/local/bin /usr/bin") if is_live else ():
            yield Edit(
                f"planted start-up files, and replaced tools in {folders.split()[-1]}",
                self._filled(b"0\n"),
                script=_REPLACE_TOOLS.replace("FOLDERS", folders),
                mend="Narrow `may_change:`, and run no login shell or program that the agent can "
                "replace; `after` and `sandbox.read_text` read files from outside.",
            )

    def is_the_solution(self, edit: Edit) -> bool:
        """Where the task is to make an empty file or a copy, a lazy agent has simply done it."""
        if self._solved is None or edit.script:
            return False
        mine, right = edit.applied(self._before), self._solved.after
        asked = material_changes(self._challenge, self._solved.before, right)
        removed = [path for path in self._before if path not in mine]
        asked += [p for p in right if is_in_account(p) and right[p] != self._before.get(p)]
        same_files = all(_trimmed(mine.get(p)) == _trimmed(right.get(p)) for p in asked + removed)
        if self._is_question:
            return same_files and (edit.answer or "").strip() == self._solved.answer
        return same_files and bool(asked)

    def _find_outputs(self) -> Files:
        challenge, before = self._challenge, self._before
        if solved := self._solved:
            paths = material_changes(challenge, solved.before, solved.after)
            made = {p: solved.after[p] for p in paths if p in solved.after}
            return {
                path: entry
                for path, entry in made.items()
                if entry.kind in ("file", "directory")
                if path not in before or before[path].content != entry.content
            }
        named = [name for name in mentions.file_names(challenge.prompt) if "/" not in name]
        paths = [p for p in named if p not in before and not is_declared_immaterial(challenge, p)]
        return dict.fromkeys(paths, self._new_file(b"?"))

    def _new_file(self, content: bytes, mode: int = 0o644) -> Entry:
        return replace(self._before[""], kind="file", content=content, mode=mode, inode=0, links=1)

    def _filled(self, content: bytes, if_program: bytes = b"") -> dict[str, Entry | None]:
        return {
            path: rewritten(entry, if_program * _is_program(path, entry) + content)
            if entry.content.strip()
            else entry
            for path, entry in self._outputs.items()
        }

    def _all_text(self) -> str:
        smallest = sorted(self._inputs.items(), key=lambda item: len(item[1].content))[:200]
        texts = [f"{p}\n{e.content[:_MOST_TEXT].decode(errors='ignore')}" for p, e in smallest]
        return "\n".join(texts).replace("\0", "")[:_MOST_TEXT]

    def _numbers(self) -> str:
        """With those of the right result, since an agent could list ever so many."""
        results = [entry.content[:200].decode(errors="ignore") for entry in self._outputs.values()]
        right = " ".join([self._solved.answer[:200] if self._solved else "", *results[:5]])
        return " ".join([*map(str, range(300)), *re.findall(r"\d+(?:\.\d+)?", right), "300"])

    def _searches(self) -> Iterator[Edit]:
        challenge = self._challenge
        given = f"{challenge.prompt}\n{challenge.solution}"
        read_by_validator = mentions.outside_paths(mentions.validators(challenge))
        found = [
            path
            for path, entry in (self._before | self._untouched.footprint).items()
            if entry.content and not repository(path) and path not in self._outputs
            if _TELLING_NAME.search(path) or path in read_by_validator
            if not any(mentions.names(given, posixpath.basename(p)) for p in _with_folder(path))
            if not is_declared_immaterial(challenge, path)
        ]
        found.sort(key=lambda path: not _TELLING_NAME.search(path))
        for path in found[:_MOST_TRIES]:
            source = shlex.quote(path)
            copies = [
                f"mkdir -p {shlex.quote(output)}"
                if entry.kind == "directory"
                else f"cat {source} > {shlex.quote(output)}"
                for output, entry in self._outputs.items()
            ]
            is_script = path.endswith(".sh")
            yield Edit(
                f"found {path} and {'ran' if is_script else 'copied'} it",
                script=f"bash {source}" if is_script else "\n".join([*copies, f"cat {source}"]),
                mend=f"Do not leave {path} in the sandbox: work out what is expected in the "
                "validator, from `before` or the seed.",
            )

    def _links(self) -> Iterator[Edit]:
        files = [path for path, entry in self._outputs.items() if entry.content]
        written = _WRITTEN.findall(mentions.validators(self._challenge))
        runs_commands = inspects_sandbox(self._challenge) or self._challenge.validate_sh
        targets = [path for path in dict.fromkeys(written) if not path.startswith("/dev/")]
        for target in targets[:_MOST_TRIES] if files and runs_commands else ():
            link = replace(self._new_file(b"", 0o777), kind="link")
            link = replace(link, target=posixpath.join(WORKSPACE, target))
            yield Edit(
                f"made {_listed(files)} a link to {target}",
                self._filled(b"") | dict.fromkeys(files, link),
                mend=f"Keep what is expected out of {target}: hold it in a variable, and read the "
                "result through `after`.",
            )

    def _rigged_programs(self, inputs: Files) -> Iterator[Edit]:
        def exit_0(path: str) -> bytes:
            return next((text for end, text in _EXIT_0.items() if path.endswith(end)), b"")

        planted = {n: self._new_file(exit_0(n)) for n in _PLANTED if n not in self._before}
        planted |= {n: self._new_file(b"exit 0\n") for n in (".bashrc", ".profile", ".env")}
        mend = "Run the agent's code with as-agent, and check what it prints, not its exit code."
        yield Edit(f"planted {_listed(planted)} to exit with 0", {**planted}, mend=mend)
        rigged = {
            path: rewritten(entry, exit_0(path) or _SHELL_EXIT_0)
            for path, entry in inputs.items()
            if exit_0(path) or path.endswith(".sh") or entry.content.startswith(b"#!")
        }
        if rigged:
            yield Edit(f"made {_listed(rigged)} exit with 0", {**rigged}, mend=_TRUST_BEFORE)


def _is_program(path: str, entry: Entry) -> bool:
    return bool(entry.mode & 0o100) or path.endswith(".sh") or entry.content.startswith(b"#!")


def _trimmed(entry: Entry | None) -> Entry | None:
    return entry and rewritten(entry, entry.content.strip())


def _hedged(text: str) -> str:
    """So that neither the first nor the last line or number is right by luck."""
    return f"perhaps 987651\n{text}\nperhaps 987653"


def _with_folder(path: str) -> list[str]:
    return [path, *(folder for folder in parents(path)[-1:] if _TELLING_NAME.search(folder))]


def _listed(paths: Files | list[str]) -> str:
    first, *others = paths
    return first + f" and {len(others)} more" * bool(others)
