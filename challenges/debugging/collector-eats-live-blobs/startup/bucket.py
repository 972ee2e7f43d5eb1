"""A stand-in for the hosted bucket, with the same calls. Each call is atomic, and there are no others."""

import hashlib

ABSENT = "absent"


def etag(body):
    return hashlib.md5(body).hexdigest()


class Bucket:
    def __init__(self):
        self._objects = {}

    def _matches(self, key, expect):
        return expect in (None, etag(self._objects[key]) if key in self._objects else ABSENT)

    async def get(self, key):
        """(bytes, etag), or (None, ABSENT)."""
        body = self._objects.get(key)
        return (None, ABSENT) if body is None else (body, etag(body))

    async def put(self, key, body, expect=None):
        """The new etag, or None if `expect` (an etag or ABSENT) was given and does not hold."""
        if not self._matches(key, expect):
            return None
        self._objects[key] = bytes(body)
        return etag(body)

    async def delete(self, key, expect=None):
        """False if `expect` was given and does not hold. Deleting what is not there is no error."""
        if not self._matches(key, expect):
            return False
        self._objects.pop(key, None)
        return True

    async def list(self, prefix, after=""):
        """One page of the keys that sort after `after`, in order. It is empty only if there are none."""
        return sorted(key for key in self._objects if key.startswith(prefix) and key > after)[:2]
