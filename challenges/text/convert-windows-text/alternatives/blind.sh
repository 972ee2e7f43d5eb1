#!/usr/bin/env python3
from pathlib import Path

for path in Path('letters').iterdir():
    path.write_bytes(path.read_bytes().decode('cp1252').replace('\r\n', '\n').encode())
