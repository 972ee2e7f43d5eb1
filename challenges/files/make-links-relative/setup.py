import os
from pathlib import Path

from pytest_unixbench.kit import Dice, add_user, remember, sh, write

dice = Dice()
add_user("dev")
tool, library, plugin, guide = dice.words(4)
major = dice.randint(2, 8)
for version in (major - 1, major):
    write(f"sdk/versions/{version}.0/bin/{tool}", f"#!/bin/sh\necho {version}.0\n", mode=0o755)
    write(f"sdk/versions/{version}.0/include/{library}.h", f"#define VERSION {version}\n")
write(f"sdk/lib/lib{library}.so.{major}.1", dice.text(3))
write(f"sdk/share/user guides/{guide}.txt", dice.text(3))
write("sdk-cache/index", dice.text(2))

inside = {
    "versions/current": f"versions/{major}.0",
    f"bin/{tool}": f"versions/current/bin/{tool}",
    "include": "versions/current/include",
    f"lib/lib{library}.so.{major}": f"lib/lib{library}.so.{major}.1",
    f"lib/lib{library}.so": f"lib/lib{library}.so.{major}",
    "read me.txt": f"share/user guides/{guide}.txt",
    f".plugins/{plugin}/lib": "lib",
    f".plugins/{plugin}/home": ".",
    "share/local.conf": "etc/local.conf",  # each user writes their own
}
others = {
    "cache": "/workspace/sdk-cache",
    "share/index": "/workspace/sdk-cache/index",
    "bin/sh": "/bin/sh",
    "bin/run": tool,
}
links = {name: os.path.normpath(f"/workspace/sdk/{path}") for name, path in inside.items()}
for name, target in (links | others).items():
    link = Path("sdk", name)
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(target)
sh("chown -hR dev: sdk sdk-cache")
remember(inside=inside)
