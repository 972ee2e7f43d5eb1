"""Types each case of standard input into a real bash, and prints the first fault."""

import json
import os
import pty
import re
import select
import sys
import termios
from pathlib import Path

PEEK = "\x18p"
RC = r"""
PS1='<ready>' PS2='<more>' HISTFILE=
bind -x '"\C-xp": printf "%s\0" "$READLINE_LINE" >> lines'
state() { shopt; set -o; bind -v; declare -p COMP_WORDBREAKS IFS LANG TEAM; complete -p other; }
complete -W x other
TEAM=team
@OPTIONS@
"""


class Shell:
    def __init__(self, options):
        Path("rc").write_text(RC.replace("@OPTIONS@", options))
        pid, self.terminal = pty.fork()
        if not pid:
            env = {"PATH": os.environ["PATH"], "HOME": os.getcwd(), "TERM": "dumb"}
            env |= {"LANG": "C.UTF-8", "SHELF_INDEX": os.path.abspath("index")}
            os.execvpe("bash", ["bash", "--rcfile", "rc", "-i"], env)
        termios.tcsetwinsize(self.terminal, (50, 500))
        self.type("", rb"<ready>$")
        self.run("state > state.before; . /workspace/shelf.bash")

    def type(self, keys, until):
        os.write(self.terminal, keys.encode())
        shown = b""
        while not re.search(until, shown):
            if not select.select([self.terminal], [], [], 30)[0]:
                raise OSError("no reply")
            shown += os.read(self.terminal, 65536)
        return shown.decode(errors="replace")

    def edit(self, keys):
        """The line after these keys, and all that was shown. The line is then thrown away."""
        Path("lines").write_bytes(b"")
        shown = self.type(keys + PEEK + "\x05\x15echo done$((6*7))\r", rb"done42\s+<ready>")
        return Path("lines").read_text(errors="replace").split("\0")[:-1], shown

    def run(self, line):
        shown = self.type(line + "\r", rb"\n.*<(ready|more)>$")
        if shown.endswith("<more>"):
            return "nothing, as the line is unfinished"
        return re.findall(r"fetching <(.*)>\r", shown)


def open_quote(text):
    """The character that would close the quotes that are open at the end of the text."""
    rest = re.sub(
        r"""\\.|\$'(\\.|[^'\\])*'|(?<!\$)'[^']*'|"(\\.|[^"\\])*"|(\$?['"].*)""", r"\3", text
    )
    found = re.search("['\"]", rest)
    return found[0] if found else ""


def fault(shell, case):
    Path("index").write_text("".join(f"{name}\n" for name in case["names"]))
    left, right = case["left"], case["right"]
    keys = left + right + "\x02" * len(right) + "\t" + PEEK + case["then"]
    (tabbed, line), shown = shell.edit(keys)
    if Path("ran").exists():
        return "ran a command that was only typed"
    if re.search("bash: |Traceback", shown):
        return f"printed an error: {shown!r:.300}"
    if case["expected"] is None:
        return tabbed != left + right and f"changed the line to {tabbed!r}"
    if case["listed"] and not right:
        line += open_quote(line)
    found = shell.run(line)
    if found != case["expected"]:
        return f"led to the line {line!r}, which fetched {found}, not {case['expected']}"
    if case["listed"]:
        shown = shell.edit(left + right + "\x02" * len(right) + "\t\t\t")[1]
        if not all(word in shown for word in case["listed"]):
            return "did not list the names when pressed again"
    return None


def main():
    for options, cases in json.load(sys.stdin):
        case = cases[0]
        try:
            shell = Shell(options)
            for case in cases:
                if found := fault(shell, case):
                    break
            else:
                shell.run("state >| state.after")
                if Path("state.after").read_text() != Path("state.before").read_text():
                    return "shelf.bash changed the shell's settings"
                Path("state.before").unlink()
                os.close(shell.terminal)
                continue
        except (OSError, ValueError):
            found = "made the shell hang, exit or lose keys"
        line = f"{case['left']}<Tab>{case['right']}"
        return f"with the names {case['names']} and `{options}`, Tab in `{line}` {found}"
    return "all right"


print(main())
