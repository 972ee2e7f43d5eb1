"""The writing side of a deduplicating file store.

Any number of `upload`, `remove` and `collect` calls may be under way at once, on different machines
that share nothing but the bucket. Any of them may be killed, or stall for any length of time and then
carry on, so clocks are of no use. They await the bucket's calls, one at a time, and nothing else.

1. At every moment, reader.py would find each file either whole or absent.
2. Only `upload` and `remove` change what it finds, each at one moment before it returns.
3. No call raises, or waits for another: it finishes even if all the others never move again.
4. An upload that has the bucket to itself sends no piece twice, and none that a file already has.
   The number of calls that it makes does not grow with the number of files in the store.
5. When no other calls are left alive, three runs of `collect` are enough to clear away all pieces that
   no file uses. If there are no files, they leave at most two objects, of under 200 bytes each.
"""

import hashlib
import json


async def listing(bucket, prefix):
    keys = []
    while page := await bucket.list(prefix, keys[-1] if keys else ""):
        keys += page
    return keys


async def upload(bucket, name, pieces):
    """Create or replace the file `name`. Its content is `pieces`, a list of bytes, joined together."""
    keys = []
    for piece in pieces:
        key = "@PIECES@/" + hashlib.sha256(piece).hexdigest()
        if not await bucket.list(key):
            await bucket.put(key, piece)
        keys.append(key)
    await bucket.put(f"@FILES@/{name}", json.dumps({"pieces": keys}).encode())


async def remove(bucket, name):
    """Afterwards there is no such file, whether or not there was one."""
    await bucket.put(f"@FILES@/{name}", b'{"removed": true}')


async def collect(bucket):
    """Delete what no file uses."""
    used = set()
    for key in await listing(bucket, "@FILES@/"):
        body, _ = await bucket.get(key)
        if pieces := json.loads(body).get("pieces"):
            used.update(pieces)
        else:
            await bucket.delete(key)
    for key in await listing(bucket, "@PIECES@/"):
        if key not in used:
            await bucket.delete(key)
