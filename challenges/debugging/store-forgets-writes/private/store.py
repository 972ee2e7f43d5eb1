"""Text keys and values. One program at a time uses the store; it may be killed at any point.

1. A `commit` that returns is never lost, whatever happens afterwards.
2. A `commit` that raises or is cut short takes effect either wholly or not at all, and never after a later one.
3. What `items` has returned stays true, whatever happens afterwards, until a later `commit` changes it.
4. Opening, `commit` and `items` raise nothing but OSError, and only if the disk has failed during that
   very call. The same object can still be used afterwards.
5. While nothing fails, a program that opens the store and commits 100 bytes makes the disk write no more
   than 2,000 bytes on average, however large the store is. After a `commit`, the files take up at most
   four times the length of the keys and values (as JSON), plus 4,096 bytes.
6. The format stays, since the service engineers' tool reads it. Whenever a `commit` has just returned,
   the whole state is in @LOG@, as a run of records that ends at the first one that is not valid. A
   record is its body's length and CRC-32, then the body: a JSON object, with null for a deleted key.
   Logs that this version has left behind must open, also with the remains of a power cut at the end.
"""

import json
import struct
import zlib

LOG, NEW = "@LOG@", "@LOG@.new"
HEADER = struct.Struct("@ORDER@II")


def record(changes):
    body = json.dumps(changes).encode()
    return HEADER.pack(len(body), zlib.crc32(body)) + body


class Store:
    def __init__(self, disk):
        self.disk, self.data, self.end = disk, {}, 0
        if LOG not in disk.names():
            disk.create(LOG)
        log = disk.read(LOG)
        while self.end + HEADER.size <= len(log):
            size, crc = HEADER.unpack_from(log, self.end)
            body = log[self.end + HEADER.size :][:size]
            if zlib.crc32(body) != crc:
                break
            self._apply(json.loads(body))
            self.end += HEADER.size + size

    def items(self):
        """A dict of all keys and values, which the caller may keep or change."""
        return dict(self.data)

    def commit(self, changes):
        """Set several keys at once. A value of None deletes its key."""
        self._apply(changes)
        self.disk.write(LOG, self.end, record(changes))
        self.end += len(record(changes))
        self.disk.sync(LOG)
        if self.end > 3 * len(record(self.data)) + 2048:
            self._compact()

    def _apply(self, changes):
        for key, value in changes.items():
            if value:
                self.data[key] = value
            else:
                self.data.pop(key, None)

    def _compact(self):
        self.disk.create(NEW)
        self.disk.write(NEW, 0, record(self.data))
        self.disk.rename(NEW, LOG)
        self.disk.sync(LOG)
        self.end = len(record(self.data))
