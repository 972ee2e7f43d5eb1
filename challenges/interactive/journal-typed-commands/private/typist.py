"""Types each session into bash without the journal and with it, and prints what was seen as JSON."""

import json
import os
import pty
import re
import select
import sys
import termios
from pathlib import Path

# Prompts are numbered, so that one which is merely redrawn is not taken for the next.
RC = r"""
prompts=0 HISTFILE=
PS1='<$((++prompts))|$?|$PWD|>' PS2='<$((++prompts))|more||>'
note() { echo "$*" >> ~/notes; }
alias greet='echo hello'
"""


def play(home, settings, entries):
    home.mkdir()
    (home / "rc").write_text(f"{RC}{settings}\n: so that both start with the same last argument\n")
    pid, terminal = pty.fork()
    if not pid:
        os.chdir("/usr")
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "TERM": "dumb", "LANG": "C.UTF-8"}
        os.execvpe("bash", ["bash", "--rcfile", str(home / "rc"), "-i"], env)
    termios.tcsetwinsize(terminal, (50, 500))
    prompts, shown = [], b""
    for keys, wanted in [("", None), *entries]:
        os.write(terminal, keys.encode())
        start = len(shown)
        pattern = re.compile((wanted or rf"<{len(prompts) + 1}\|(\w+)\|([^|]*)\|>").encode())
        while not (found := pattern.search(shown, start)):
            if not select.select([terminal], [], [], 30)[0]:
                raise OSError(f"no prompt after the keys {keys!r}")
            shown += os.read(terminal, 65536)
        if not wanted:
            prompts.append([part.decode() for part in found.groups()])
    seen = {"prompts": prompts, "errors": len(re.findall(rb"bash: ", shown))}
    for name in ("notes", "journal"):
        seen[name] = (home / name).read_text(errors="replace") if (home / name).exists() else ""
    os.close(terminal)
    return seen


for number, (settings, entries) in enumerate(json.load(sys.stdin)):
    hooked = f"{settings}\n. /workspace/journal.bash\n"
    plain = play(Path(f"plain{number}").absolute(), settings, entries)
    print(json.dumps([plain, play(Path(f"hooked{number}").absolute(), hooked, entries)]))
