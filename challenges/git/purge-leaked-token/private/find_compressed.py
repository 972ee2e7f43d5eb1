"""find_compressed.py TEXT FOLDER: the bundles, stray packs and gzip files that hold the text."""

import contextlib
import re
import sys
import zlib
from pathlib import Path

for path in Path(sys.argv[2]).rglob("*"):
    data = path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    for header in re.finditer(rb"\x78[\x01\x5e\x9c\xda]|\x1f\x8b", data):
        with contextlib.suppress(zlib.error):
            stream = zlib.decompressobj(32 + zlib.MAX_WBITS)  # zlib or gzip
            if sys.argv[1].encode() in stream.decompress(data[header.start() :], 10**7):
                print(path)
                break
