"""Seeded properties: text is intact, the stream may be split anywhere, step is never lost."""

import dataclasses
import hashlib
import random
import shlex

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from shell_cases import CASES, HARDER_CASES, play
from shell_rig import PATIENCE, local_env

from pytest_unixbench import AgentShell
from pytest_unixbench._shell.local import LocalHost
from pytest_unixbench._shell.output import Capture, clean
from pytest_unixbench._shell.stream import Scanner

TRICKY = st.sampled_from([*"\x01\x7f\x03\x04\x1b\r\n\t\\'\"$`!#%@ é", "\\0", "\\c", "\\\n"])
ANY_TEXT = st.lists(TRICKY | st.characters(codec="utf-8", exclude_characters="\0")).map("".join)
PLAIN_TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x08\x1b\x07\x0e\x0f"))
MARKER = b"\x1b]ABCDEF"


@pytest.mark.parametrize("opening", ["true", "sh"])
def test_any_text_goes_in_and_comes_back(shell, opening):
    shell.run(opening)

    @given(ANY_TEXT, PLAIN_TEXT, st.integers(0, 900))
    @example("\x01\x7f\x01", "\x01\x7f", 0)
    def check(text, plain, padding):
        digest = hashlib.md5(text.encode()).hexdigest()
        command = f"printf %s {shlex.quote(text)} | md5sum; printf %s {shlex.quote(plain)}"
        assert shell.run(" " * padding + command, PATIENCE).output == f"{digest}  -\n{plain}"

    check()


def split(data, cuts):
    cuts = sorted(cut % (len(data) + 1) for cut in cuts)
    return [data[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


@given(
    st.lists(st.sampled_from([MARKER + b"S\0", MARKER + b"?\0", MARKER[:4], b"\x1b", b"\0", b"x"])),
    st.lists(st.integers(0, 999)),
)
def test_markers_are_found_wherever_the_stream_is_split(pieces, cuts):
    seen = []
    scanner = Scanner(MARKER, seen.append, lambda body: body == b"S" and not seen.append(b"<S>"))
    data = b"".join(pieces) + b"."
    for chunk in split(data, cuts):
        scanner.feed(chunk)
    assert b"".join(seen) == data.replace(MARKER + b"S\0", b"<S>")


@given(
    st.lists(st.sampled_from(["é", "🙂", "\r\n", "\x1b[1;31m", "\x1b(B", "x"])),
    st.lists(st.integers(0, 999)),
)
def test_a_timeout_may_fall_inside_a_character_or_an_escape(pieces, cuts):
    data, text, unfinished = "".join(pieces).encode(), "", b""
    for chunk in split(data, cuts):
        capture = Capture(10_000)
        capture.add(unfinished + chunk)
        unfinished = capture.take_unfinished()
        text += capture.text()
    assert text == clean(data)


class Fragmenting(LocalHost):
    def open_terminal(self, request):
        def on_output(data):
            for index in range(len(data)):
                request.on_output(data[index : index + 1])

        return super().open_terminal(dataclasses.replace(request, on_output=on_output))


@pytest.mark.parametrize("name", ["non_ascii", "read_prompt", "set_x", "nested_sh", "exec_sh"])
def test_a_real_stream_may_come_byte_by_byte(tmp_path, name):
    with AgentShell(tmp_path, sandbox=Fragmenting(), env=local_env(tmp_path)) as shell:
        play(shell, next(case for case in CASES + HARDER_CASES if case["name"] == name))


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (b"10%\r50%\r100%\r\n", "100%\n"),
        (b"a long line\r\x1b[Kshort\r\n", "short\n"),
        (b"a 1\r\nb 1\r\n\x1b[2Aa 2\r\nb 2\r\n", "a 2\nb 2\n"),
        (b"\x1b]0;title\x07\x1b[1mb\x08bold\x1b[0m\x07", "bold"),
        (b"a\xff\r\r\n\tb", "a\ufffd\n\tb"),
    ],
)
def test_output_is_clean(raw, text):
    assert clean(raw) == text


BODIES = [
    ":",
    "/bin/true",
    "sleep 0.003",
    "sleep 30",
    "read x",
    "cat",
    "x=$(sleep 0.002)",
    "seq 2000 | cat",
    "i=0; while [ $i -lt 300 ]; do i=$((i+1)); done",
]


@pytest.mark.parametrize(
    ("opening", "turns"),
    [
        ("true", 60),
        *(pytest.param(o, 120, marks=pytest.mark.slow) for o in ("bash --norc", "sh")),
    ],
)
def test_timeouts_and_interrupts_at_any_moment_never_lose_step(shell, opening, turns):
    chance = random.Random(opening)
    shell.run(opening)
    shell.run("K=kept")
    for turn in range(turns):
        command = f"echo {turn} >> log; {chance.choice(BODIES)}"
        shell.run(command, chance.choice([0, chance.random() * 0.005]))
        if chance.random() < 0.3:
            shell.send(chance.choice(["\x03", "\x04", "touch ran\n", "half"]), 0)
        assert not shell.interrupt().restarted, command
        result = shell.run(f"echo $K {turn}; (exit {turn % 3})", PATIENCE)
        assert (result.output, result.exit_code) == (f"kept {turn}\n", turn % 3), shell.history[-2:]
        assert not result.late_output.strip(), shell.history[-2:]
    assert shell.run("ls; uniq -d log").output == "log\n"
