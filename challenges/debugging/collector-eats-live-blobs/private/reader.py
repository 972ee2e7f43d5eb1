"""How customers' programs read a file."""

import json


async def read(bucket, name):
    """The file's bytes, or None if there is no such file."""
    body, _ = await bucket.get(f"@FILES@/{name}")
    keys = json.loads(body).get("pieces") if body else None
    if keys is None:
        return None
    return b"".join([(await bucket.get(key))[0] for key in keys])
