"""What is taken from a reply under the text protocol. `~` stands for a backtick."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pytest_unixbench._agents.protocols import Request, read_block
from pytest_unixbench._models.reply import ModelReply

HEREDOC = "cat > README.md <<'END OF IT'\n~~~sh\nmake\n~~~\nEND OF IT"
TWO_HEREDOCS = "paste <<A 3<<-B\n~~~\nA\n~~~\n\tB"


def read(text, finish_reason="stop"):
    return read_block(ModelReply(text.replace("~", "`"), [], "", finish_reason, None, {}))


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Look:\n~~~bash\nls\npwd\n~~~\nThen more.", "ls\npwd"),
        ("~~~ Bash \r\nls\r\n~~~\r\n", "ls"),
        ("~~~\nls\n~~~", "ls"),
        ("It printed:\n~~~\n42\n~~~\nso\n~~~sh\nls\n~~~", "ls"),
        ("~~~python\nprint(1)\n~~~\n~~~shell\nls\n~~~", "ls"),
        ("1. Run\n   ~~~bash\n   if x; then\n     y\n   fi\n   ~~~", "if x; then\n  y\nfi"),
        ("~~~ls -l~~~", "ls -l"),
        ("~~~echo ~date~ x~~~", "echo ~date~ x"),
        ("~~~bash ls -l~~~", "ls -l"),
        ("I will run ~~~bash ls -l~~~ now.", "ls -l"),
        ("I will run: ~~~bash\nls\n~~~", "ls"),
        ("~~~bash ls\npwd\n~~~", "ls\npwd"),
        ("~~~bash\nls\npwd~~~\nThat is all.", "ls\npwd"),
        ("~~~bash\nls", "ls"),
        ("~~~bash\necho '~~~'\n# see ~~~\nls\n~~~", "echo '~~~'\n# see ~~~\nls"),
        ("~~~~bash\necho '\n~~~\n'\n~~~~", "echo '\n~~~\n'"),
        (f"~~~bash\n{HEREDOC}\n~~~\nDone.", HEREDOC),
        (f"~~~bash\n{TWO_HEREDOCS}\n~~~", TWO_HEREDOCS),
        ("~~~bash\necho $((1<<n)); cat <<<ok\n~~~\nok", "echo $((1<<n)); cat <<<ok"),
    ],
)
def test_the_command_in_a_reply(text, command):
    assert read(text) == [Request(command=command.replace("~", "`"))]


@pytest.mark.parametrize(
    "text",
    ["Done.", "I ran ~ls~ and ~~~pwd~~~.", "~~~text\n42\n~~~", "Done.\n~~~", "~~~a~~~ or ~~~b~~~"],
)
def test_a_reply_with_nothing_to_run(text):
    assert read(text) == []


def test_only_the_first_of_several_blocks_is_used():
    remark = "[Only the first block was used.]"
    assert read("~~~bash\nls\n~~~\n~~~bash\npwd\n~~~") == [Request(command="ls", remark=remark)]


def test_half_a_block_is_not_run():
    (request,) = read("~~~bash\nrm -r build", "length")
    assert request.command is None
    assert "cut off" in request.complaint
    assert read("~~~bash\nls\n~~~\nand th", "length") == [Request(command="ls")]


def test_typing():
    assert read("~~~type\nyes\n~~~") == [Request(text="yes\n")]
    assert read("~~~type\n~~~") == [Request()]
    assert read("~~~keys\nEscape Ctrl-C\n~~~") == [Request(keys=["Escape", "Ctrl-C"])]


@given(st.lists(st.text("`ab <'\"#", max_size=8) | st.sampled_from(["```", "```bash"])))
def test_a_heredoc_keeps_any_lines(lines):
    command = "\n".join(["cat <<'EOF'", *lines, "EOF"])
    assert read(f"~~~bash\n{command}\n~~~") == [Request(command=command)]
