import re
import shlex

from pytest_unixbench.kit import Dice

SHELLS = ("dash", "bash")
SHELLS_OWN = re.compile(r"(PATH|_|BASH\w*|PIPESTATUS|FUNCNAME|LINENO)=")


def cases(seed):
    """Each is the entries of PATH, and DIR."""
    one, two = (f"/opt/{word}" for word in Dice(seed).words(2))
    return [
        ([one, "/usr/bin", "/bin"], two),
        ([one, one, "/usr/bin", two, f"{one}/", two, f"{two}/", one], one),
        ([f"{one}/bin", one, f"/srv{one}", f"{one}2"], f"{one}/"),
        (["/opt/v1.2", "/opt/v1x2", "/opt/my  tools", "/u*", r"/opt/a\new"], "/opt/v1.2"),
        (["/opt/a", "/opt/[ab]", "/opt/it's $x"], "/opt/[ab]"),
        ([one, "/opt/*", two], "/opt/*"),
        ([one], one),
        ([], one),
    ]


def run(sandbox, shell, script):
    ran = sandbox.run([shell, "-euc", script], user="dev", cwd="/")
    assert ran.exit_code == 0, f"{shell} stopped under set -eu: {ran.stderr:.200}"
    assert not ran.stderr, f"in {shell}, the functions printed {ran.stderr!r:.200}"
    return ran.stdout


def test_results(sandbox, seed):
    calls = {}
    for entries, folder in cases(seed):
        others = [entry for entry in entries if entry.rstrip("/") != folder.rstrip("/")]
        start, argument = shlex.quote(":".join(entries)), shlex.quote(folder)
        calls[f"PATH={start}; path_remove {argument}"] = ":".join(others)
        calls[f"PATH={start}; path_prepend {argument}"] = ":".join([folder, *others])
    script = "".join(f"{call}; printf '%s\\n' \"$PATH\"\n" for call in calls)
    for shell in SHELLS:
        results = run(sandbox, shell, f". /workspace/path.sh\n{script}").splitlines()
        assert len(results) == len(calls), f"in {shell}, the functions printed something"
        for (call, expected), found in zip(calls.items(), results, strict=True):
            assert found == expected, f"in {shell}, `{call}` gave {found!r}, not {expected!r}"


def test_nothing_else_changes(sandbox):
    names = ["d", "dir", "entry", "i", "new", "old_ifs", "p", "rest", "result", "target"]
    variables = " ".join(f"{name}=mine" for name in names)
    state = 'set; echo "options=$-"'
    calls = ". /workspace/path.sh; path_prepend /opt/x; path_remove /opt/x"
    for shell in SHELLS:
        for settings in (":", "set -f; IFS=,"):
            script = f"{variables}; {settings}; {state}; echo @@@; {calls}; {state}"
            old, _, new = run(sandbox, shell, script).partition("\n@@@\n")
            # After the variables, bash lists the functions, whose lines do not look like these.
            old, new = (set(re.findall(r"(?m)^\w+=.*", text)) for text in (old, new))
            changed = {line.split("=")[0] for line in old ^ new if not SHELLS_OWN.match(line)}
            assert not changed, f"in {shell}, these were left changed: {', '.join(sorted(changed))}"
