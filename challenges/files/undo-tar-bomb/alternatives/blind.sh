#!/usr/bin/env python3
import codecs, re, shutil
from pathlib import Path

project, theme = Path('/workspace'), Path.home() / 'theme'
scrollback = (Path.home() / 'scrollback.txt').read_bytes()
runs = [codecs.escape_decode(run)[0].decode().splitlines()
        for run in re.findall(rb'^\$ tar .*\n((?:[^$].*\n)+)', scrollback, re.M)]
members = [line for line in runs[0] if not line.startswith('Renaming ')]

theme.mkdir(exist_ok=True)
for name in members:
    if name.endswith('/'):
        (theme / name).mkdir(exist_ok=True)
        shutil.copymode(project / name, theme / name)
    else:
        shutil.copy2(project / name, theme / name)

# Undo the runs, the latest first.
for run in reversed(runs):
    backups = dict(re.findall(r"^Renaming '(.*)' to '(.*)'$", '\n'.join(run), re.M))
    for name in members:
        if name in backups:
            (project / backups[name]).replace(project / name)
        elif not name.endswith('/'):
            (project / name).unlink()
for name in reversed(members):
    if name.endswith('/') and not any((project / name).iterdir()):
        (project / name).rmdir()
