from pytest_unixbench.kit import Dice, add_user, remember, sh, write

dice = Dice()
add_user("dev")
us, them = (f"{word.title()} Example Ltd" for word in dice.words(2))
header = [f"Copyright YEAR {us}", "SPDX-License-Identifier: Apache-2.0"]
write("HEADER.txt", "\n".join(header) + "\n")
expected = {}


def source(name, notice, top=(), ending="\n", encoding="utf-8"):
    """`notice` is what the file has now: none, old, new or foreign."""
    marker = "//" if name.endswith(".js") else "#"
    year = 2024 if notice == "none" else dice.randint(2012, 2022)
    new = [f"{marker} {line.replace('YEAR', str(year))}" for line in header]
    old = {
        "none": [],
        "old": [f"{marker} Copyright (c) {year} {us}. All rights reserved."],
        "new": new,
        "foreign": [f"{marker} Copyright (c) {year} {them}. All rights reserved."],
    }[notice]
    body = [f"{marker} Café {dice.word()} tools", "", f'label="{dice.word()}"', ""]
    if "about" in name:
        body[-1:] = [f'footer="Copyright (c) 2011 {us}"', ""]
    now, then = (
        ending.join([*top, *lines, *body]).encode(encoding)
        for lines in (old, old if notice == "foreign" else new)
    )
    write(f"project/{name}", now, mode=0o755 if top and top[0].startswith("#!") else 0o644)
    expected[name] = then.hex()


PYTHON, LATIN = "#!/usr/bin/env python3", "# -*- coding: latin-1 -*-"
names = iter(dice.words(30))
for notice in ("none", "old", "new", "foreign"):
    source(f"lib/{next(names)}.py", notice)
    source(f"web/{next(names)}.js", notice)
    source(f"scripts/{next(names)}.sh", notice, ["#!/bin/sh"])
for notice in ("none", "old"):
    source(f"bin/{next(names)}", notice, [dice.choice([PYTHON, "#!/bin/bash"])])
    source(
        f"lib/{next(names)}.py", notice, dice.choice([[PYTHON, LATIN], [LATIN]]), encoding="latin-1"
    )
    source(f"web/old site/{next(names)}.js", notice, ending="\r\n")
source("lib/about.py", "none")
source(f"web/{next(names)}.js", "none", ["#!/usr/bin/env node"])
write("project/README.md", f"# {dice.word().title()}\n\n{dice.text(2)}")
write("project/web/package.json", '{"private": true}\n')
write("project/bin/VERSION", "1.0\n")
sh("chown -R dev: project HEADER.txt")
remember(expected=expected)
