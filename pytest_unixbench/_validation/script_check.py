"""Run `validate.sh` in a fresh sandbox, on a copy of the final working directory."""

import posixpath

from pytest_unixbench._data.challenge import matches
from pytest_unixbench._data.errors import SandboxWrecked
from pytest_unixbench._data.result import Check, Outcome
from pytest_unixbench._data.snapshot import WORKSPACE, Entry, Snapshot
from pytest_unixbench._data.text import one_line, shorten
from pytest_unixbench._sandboxes.sandbox import Sandbox
from pytest_unixbench._validation.grading_files import ENVIRONMENT, FILES, HELPERS
from pytest_unixbench._validation.instance import Instance, hidden_script

_BEFORE = "/run/unixbench/before"
_OPENED = "/run/unixbench/opened"
_SCRATCH = ["/tmp", "/var/tmp", "/run", "/var/run", "/var/lock", "/dev", "/proc", "/root"]
_MAX_ANSWER = 30_000  # an environment variable holds 128 KB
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
    links = [f"{WORKSPACE}/{path}" for path, entry in made.items() if entry.kind == "link"]
    fifos = [path for path, entry in made.items() if entry.kind == "fifo"][:16]
    sandbox._put(WORKSPACE, after.entries)
    sandbox._put(HELPERS, FILES)
    before = instance.before.entries if "UNIXBENCH_BEFORE" in script else {}
    kept = {posixpath.join("before", path): entry for path, entry in before.items()}
    sandbox._put(posixpath.dirname(_BEFORE), {"": Entry("directory", mode=0o700), **kept})
    removed = _remove_links_to_scratch(links, sandbox)
    if fifos:
        sandbox.run(["bash", "-c", _WATCH_FIFOS, "watch", *fifos])
    env = ENVIRONMENT | {
        "HOME": "/root",
        "UNIXBENCH_SEED": str(instance.seed),
        "UNIXBENCH_ANSWER": shorten(answer, _MAX_ANSWER).replace("\0", ""),
        "UNIXBENCH_BEFORE": _BEFORE,
    }
    with hidden_script(challenge, "validate.sh", script, sandbox) as command:
        in_order = ["sh", "-c", 'exec "$@" 2>&1', "sh", *command]
        ran = sandbox.run(in_order, env=env, timeout=challenge.metadata.script_time)
        flaw = _flaw(command, script, sandbox) if ran.exit_code else ""
    output = ran.output.replace(posixpath.dirname(command[-1]) + "/", "")
    detail = shorten(output.strip(), 12_000)
    detail += "".join(
        f"\n(left out, as a link to a scratch folder: {path})" for path in removed[:9]
    )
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


def _flaw(command: list[str], script: str, sandbox: Sandbox) -> str:
    """Why the script could not have passed, whatever the agent did."""
    *words, path = command
    program = words[1] if words[0].endswith("/env") and len(words) > 1 else words[0]
    if not program.startswith("-") and sandbox.run(["which", program]).exit_code:
        return f"validate.sh cannot be run: the image has no {program}"
    # With extglob, what parses depends on a line that has to run first.
    is_shell = posixpath.basename(program) in ("bash", "sh") and "extglob" not in script
    if is_shell and sandbox.run([program, "-n", path]).exit_code:
        return "validate.sh has a syntax error"
    return ""


def _verdict(outcome: Outcome, summary: str, detail: str = "") -> Check:
    return Check(name="validate.sh", outcome=outcome, summary=one_line(summary, 300), detail=detail)


def _remove_links_to_scratch(links: list[str], sandbox: Sandbox) -> list[str]:
    """There the validator keeps what it expects, and a link to that would equal it."""
    unsafe = [
        link
        for link, steps in zip(links, sandbox._watch_links(links), strict=True)
        if any(step != "/dev/null" and matches(step, _SCRATCH) for step in steps)
    ]
    if unsafe:
        names = "\0".join(unsafe).encode(errors="surrogateescape")
        sandbox.run(["xargs", "-0", "rm", "-f", "--"], input=names)
    return unsafe
