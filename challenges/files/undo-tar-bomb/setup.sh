#!/usr/bin/env python3
import os, random, subprocess, tempfile
from pathlib import Path

rng = random.Random(os.environ["UNIXBENCH_SEED"])
words = rng.sample("alder birch cedar elm hazel larch maple oak pine rowan willow yew".split(), 8)
clashes = rng.sample(["README.md", "Makefile", "config.toml", ".editorconfig"], 2)
clashes += rng.sample(["pages/index.html", "pages/about us.html", "assets/css/main.css"], 2)
own = ["LICENSE", ".{}rc", "assets/css/{}.css", "assets/css/{}.css~", "assets/fonts/{} bold.woff",
       "pages/café {}.html", "layouts/{}/base.html", "layouts/{}.html", "tools/{}.sh"]

with tempfile.TemporaryDirectory() as theme:
    for name in clashes + [pattern.format(rng.choice(words)) for pattern in own]:
        path = Path(theme, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{' '.join(rng.sample(words, 4))} {rng.getrandbits(32):x}\n")
        path.chmod(0o755 if name.endswith(".sh") else 0o644)
    tar = ["tar", "--sort=name", "-C", theme, "-cf", "/home/dev/theme.tar", *sorted(os.listdir(theme))]
    subprocess.run(tar, check=True)

unpack = "tar --backup=numbered -xvf ~/theme.tar"
session = "".join(f"echo '$ {c}'; {c}\n" for c in (unpack, unpack, "rm -f ~/theme.tar"))
script = f"export LC_ALL=C; cd /workspace; exec > ~/scrollback.txt\n{session}"
subprocess.run(["runuser", "-u", "dev", "--", "bash", "-ec", script], check=True)
