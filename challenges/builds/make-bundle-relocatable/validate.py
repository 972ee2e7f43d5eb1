import re

from pytest_unixbench.kit import Dice

SYSTEM = re.compile(r"(/usr)?/lib[^/]*/([^/]+-linux-gnu/)?(libc\.so\.6|ld-linux[^/]*)")


def test_it_is_no_wrapper(after):
    assert (after / "bundle/bin/forecast").read_bytes()[:4] == b"\x7fELF", (
        "bin/forecast is not an ELF executable"
    )


def test_a_copy_stands_alone(sandbox, facts, seed):
    def run(command):
        ran = sandbox.run(command, user="dev", cwd="/")
        assert ran.exit_code == 0, f"a copy of the bundle does not work: {ran.output[-300:]}"
        return ran.stdout.strip()

    copy = run('to=$(mktemp -d)/moved; cp -a /workspace/bundle "$to" && echo "$to"')
    days = Dice(seed).randint(2, 500)
    said = run(f"env -i {copy}/bin/forecast {days}")
    wanted = str(days * facts["factor"] + facts["offset"])
    assert said == wanted, f"forecast {days} prints {said!r:.80}, not {wanted}"
    loaded = run(
        f"env -i LD_TRACE_LOADED_OBJECTS=1 {copy}/bin/forecast | grep -o '[^[:space:]]*/[^ ]*' | xargs realpath"
    ).split()
    for path in loaded:
        assert path.startswith(f"{copy}/") or SYSTEM.fullmatch(path), f"a copy still loads {path}"
    assert any(path.startswith(copy) for path in loaded), "forecast uses no library of the bundle"
