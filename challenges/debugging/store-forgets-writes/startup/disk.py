"""A flat folder of files. What the machines' driver guarantees, and all that it guarantees:

Reads see every change made so far, also by a program that has since been killed.

After a power cut, whatever had been synced is there. Of the rest, any part may be there, regardless of
order: each byte of a `write`, each `truncate`, and each `create`, `rename` or `remove` as a whole. Gaps
read as zeros. `sync` covers a file's bytes and length; `sync_folder` covers the names.

Any call may raise OSError, having done all or none of its work; a `write` may also have done the first
part of it. A `sync` that fails gives up on the changes that it was to save, as Linux does. Reads go on
seeing them, but no later `sync` saves them unless they have been made again. A `sync_folder` that fails
can simply be repeated.
"""

import os
from pathlib import Path


class Disk:
    def __init__(self, folder):
        self._folder = Path(folder)

    def names(self):
        return sorted(os.listdir(self._folder))

    def read(self, name):
        return (self._folder / name).read_bytes()

    def create(self, name):
        """A new, empty file. FileExistsError if the name is taken."""
        (self._folder / name).touch(exist_ok=False)

    def write(self, name, offset, data):
        with open(self._folder / name, "r+b") as file:
            file.seek(offset)
            file.write(data)

    def truncate(self, name, size):
        os.truncate(self._folder / name, size)

    def rename(self, old, new):
        """Replaces `new` if it exists."""
        os.replace(self._folder / old, self._folder / new)

    def remove(self, name):
        os.remove(self._folder / name)

    def sync(self, name):
        descriptor = os.open(self._folder / name, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

    def sync_folder(self):
        self.sync(".")
