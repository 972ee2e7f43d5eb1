import os
import shlex
from pathlib import Path

from pytest_unixbench.kit import Dice, add_user, remember, serve, sh, wait_for, write

dice = Dice()
add_user("dev")
a, b, c, d, e = dice.words(5)
shared, spaced, archived, current = (f"logs/{name}.log" for name in (a, f"{b} import", c, d))
scratch = f"cache/{e}.idx"
texts = {
    path: dice.text(dice.randint(200, 400)) for path in (shared, spaced, archived, current, scratch)
}
for path, text in texts.items():
    write(path, text)
sh("mkdir archive rescued")
os.link(archived, f"archive/{c}-2024.log")

services = {
    "ingestd": [shared, scratch],
    "shipperd": [shared, current],
    "importd": [spaced, archived],
}
for name in services:
    write(f"bin/{name}", "#!/usr/bin/python3\nimport signal\nsignal.pause()\n", mode=0o755)
sh("chown -R dev: .")

held = {}
for name, paths in services.items():
    descriptors = dict(enumerate(dice.shuffled(paths), 3))
    opens = " ".join(f"{fd}>>{shlex.quote(path)}" for fd, path in descriptors.items())
    pid = serve(f"exec bin/{name} {opens}", user="dev")
    wait_for(lambda pid=pid: Path(f"/proc/{pid}/comm").read_text().strip() in services)
    held |= {f"/proc/{pid}/fd/{fd}": (name, path) for fd, path in descriptors.items()}

for path in (shared, spaced, archived, scratch):
    Path(path).unlink()
write(shared, owner="dev")  # Made anew, but no service has reopened it.
remember(held=held, texts=texts, lost=[shared, spaced])
