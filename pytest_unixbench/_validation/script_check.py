"""Run `validate.sh` in a fresh sandbox, on a copy of the final working directory."""

import posixpath
import re

from pytest_unixbench._data.challenge import Challenge
from pytest_unixbench._data.errors import SandboxWrecked
from pytest_unixbench._data.result import Check, Outcome
from pytest_unixbench._data.snapshot import WORKSPACE, Entry, Snapshot
from pytest_unixbench._data.text import one_line, shorten
from pytest_unixbench._sandboxes.sandbox import Sandbox
from pytest_unixbench._validation import script_copy
from pytest_unixbench._validation.grading_files import ENVIRONMENT, FILES, HELPERS
from pytest_unixbench._validation.instance import Instance, facts_file, hidden_script

_BEFORE = "/run/unixbench/before"
_OPENED = "/run/unixbench/opened"
_MAX_ANSWER = 30_000  # an environment variable holds 128 KB
_COMMAND_START = r"(?:^|[;&|({`!]|\b(?:if|then|else|elif|while|until|do)\s)\s*"
_BORROWS_COMMANDS = re.compile(rf"\bPATH=|{_COMMAND_START}(?:\.|source|eval)\s", re.MULTILINE)
# Opening a FIFO waits for its other end. Be that end, so that the script goes on, and tell on it.
_WATCH_FIFOS = f"""for path; do
    while : > "$path"; do printf %s "$path" > {_OPENED}; sleep 0.01; done &
done >/dev/null 2>&1"""


def check_script(instance: Instance, after: Snapshot, answer: str) -> Check:
    with instance.sandbox._fresh() as sandbox:
        try:
            return _check(instance, after, answer, sandbox)
        except SandboxWrecked as error:
            return _verdict("failed", f"the agent's files broke the validator's sandbox: {error}")


def _check(instance: Instance, after: Snapshot, answer: str, sandbox: Sandbox) -> Check:
    challenge, script = instance.challenge, instance.challenge.validate_sh or ""
    made = {p: e for p, e in after.entries.items() if instance.before.entries.get(p) != e}
    added = {path: entry for path, entry in made.items() if path not in instance.before.entries}
    sandbox._put(WORKSPACE, after.entries)
    sandbox._put(HELPERS, FILES)
    before = instance.before.entries if "UNIXBENCH_BEFORE" in script else {}
    kept = {posixpath.join("before", path): entry for path, entry in before.items()}
    sandbox._put(posixpath.dirname(_BEFORE), {"": Entry("directory", mode=0o700), **kept})
    script_copy.add_owners([*after.entries.values(), *before.values()], script, sandbox)
    taken = script_copy.free_scratch_names(added, script, challenge.prompt, sandbox)
    made = {path: entry for path, entry in made.items() if path.partition("/")[0] not in taken}
    links = [f"{WORKSPACE}/{path}" for path, entry in made.items() if entry.kind == "link"]
    removed = script_copy.remove_links_to_scratch(links, sandbox)
    script_copy.disarm_git(made, script, sandbox)
    fifos = [path for path, entry in made.items() if entry.kind == "fifo"][:16]
    if fifos:
        sandbox.run(["bash", "-c", _WATCH_FIFOS, "watch", *fifos])
    env = ENVIRONMENT | {
        "UNIXBENCH_SEED": str(instance.seed),
        "UNIXBENCH_ANSWER": shorten(answer, _MAX_ANSWER).replace("\0", ""),
        "UNIXBENCH_BEFORE": _BEFORE,
    }
    with hidden_script(challenge, "validate.sh", script, sandbox, instance.facts) as command:
        env["UNIXBENCH_FACTS"] = facts_file(command)
        in_order = ["sh", "-c", 'exec "$@" 2>&1', "sh", *command]
        ran = sandbox.run(
            in_order, env=env, timeout=challenge.metadata.script_time, _no_setuid=True
        )
        flaw = _flaw(command, challenge, ran.output, sandbox) if ran.exit_code else ""
    output = ran.output.replace(posixpath.dirname(command[-1]) + "/", "")
    detail = shorten(output.strip(), 12_000)
    detail += "".join(
        f"\n(left out, as a link to a scratch folder: {path})" for path in removed[:9]
    )
    detail += "".join(f"\n(left out, as the script writes a file of that name: {n})" for n in taken)
    if flaw:
        return _verdict("error", flaw, detail)
    if fifos and (opened := sandbox.run(["cat", _OPENED]).stdout):
        return _verdict("failed", f"{opened} is a fifo, not a file", detail)
    if ran.timed_out:
        return _verdict(
            "failed", f"validate.sh ran past {challenge.metadata.script_time:g} s", detail
        )
    if ran.exit_code:
        last = output.strip().rpartition("\n")[2] or "no output"
        return _verdict("failed", f"exit code {ran.exit_code}: {last}", detail)
    if borrowed := [link for link in sandbox._links_come_alive() if link not in removed]:
        return _verdict("failed", f"{borrowed[0]} is a link to a file that the validator made")
    return _verdict("passed", "", detail)


def _flaw(command: list[str], challenge: Challenge, output: str, sandbox: Sandbox) -> str:
    """Why the script could not have passed, whatever the agent did."""
    *words, path = command
    script = challenge.validate_sh or ""
    program = words[1] if words[0].endswith("/env") and len(words) > 1 else words[0]
    if not program.startswith("-") and sandbox.run(["which", program]).exit_code:
        return f"validate.sh cannot be run: the image has no {program}"
    # With extglob, what parses depends on a line that has to run first.
    is_shell = posixpath.basename(program) in ("bash", "sh") and "extglob" not in script
    if is_shell and sandbox.run([program, "-n", path]).exit_code:
        return "validate.sh has a syntax error"
    if not _BORROWS_COMMANDS.search(script):
        lines = script.split("\n")
        not_found = rf"{re.escape(path)}: (?:line )?(\d{{1,9}}): ([\w.+-]+): (?:command )?not found"
        for number, name in re.findall(not_found, output)[:9]:
            line = "".join(lines[int(number) - 1 : int(number)])
            called = re.search(rf"{_COMMAND_START}{re.escape(name)}(?![\w./=-])", line)
            if called and name not in challenge.prompt:  # the agent's code may have to install it
                return f"validate.sh calls {name}, which the image does not have"
    return ""


def _verdict(outcome: Outcome, summary: str, detail: str = "") -> Check:
    return Check(name="validate.sh", outcome=outcome, summary=one_line(summary, 300), detail=detail)
