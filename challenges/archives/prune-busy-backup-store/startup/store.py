"""The object store's interface, here on a local folder for development.

In production each call is atomic and takes effect at once, but anything may happen between two
calls. Keys are text and values are bytes. There are no other calls, and no timestamps.
"""

from pathlib import Path


class Store:
    def __init__(self, folder):
        self._folder = Path(folder)

    def list(self, prefix):
        """The whole keys that start with `prefix`, sorted."""
        files = (path for path in self._folder.rglob("*") if path.is_file())
        keys = (str(path.relative_to(self._folder)) for path in files)
        return sorted(key for key in keys if key.startswith(prefix))

    def exists(self, key):
        return (self._folder / key).is_file()

    def get(self, key):
        """None if there is no such key."""
        return (self._folder / key).read_bytes() if self.exists(key) else None

    def put(self, key, value):
        (self._folder / key).parent.mkdir(parents=True, exist_ok=True)
        (self._folder / key).write_bytes(value)

    def delete(self, key):
        (self._folder / key).unlink(missing_ok=True)

    def rename(self, old, new):
        """Replaces `new`. False if there is no `old`."""
        if not self.exists(old):
            return False
        (self._folder / new).parent.mkdir(parents=True, exist_ok=True)
        (self._folder / old).replace(self._folder / new)
        return True
