files=$(grep -oP 'f"\K\w+(?=/\{name)' reader.py)
pieces=$(grep -oP 'key = "\K\w+' vault.py)
sed -i '/^async def upload/,$d; s/^import json/&\nimport uuid/' vault.py
cat >> vault.py <<EOF
# An upload first marks its file's entry, and can finish only while the mark stands. A collector takes
# marks off, and then lists what it will delete in ROUND, unless an upload has begun meanwhile.
# A piece's key is never used again, so a stalled delete can hit nothing new.
ROUND = "round"


async def load(bucket, key):
    body, tag = await bucket.get(key)
    return json.loads(body or "{}"), tag


async def save(bucket, key, tag, **fields):
    # The nonce keeps an etag from ever coming back.
    return await bucket.put(key, json.dumps({"nonce": uuid.uuid4().hex, **fields}).encode(), tag)


async def announce(bucket):
    while True:
        state, tag = await load(bucket, ROUND)
        doomed = state.get("doomed", [])
        if await save(bucket, ROUND, tag, doomed=doomed):
            return doomed


async def place(bucket, piece, doomed):
    prefix = "$pieces/" + hashlib.sha256(piece).hexdigest()
    for key in await listing(bucket, prefix):
        if key not in doomed:
            return key
    key = prefix if prefix not in doomed else f"{prefix}.{uuid.uuid4().hex}"
    await bucket.put(key, piece)
    return key


async def upload(bucket, name, pieces):
    while True:
        entry, tag = await load(bucket, f"$files/{name}")
        mark = await save(bucket, f"$files/{name}", tag, pieces=entry.get("pieces"), marked=True)
        if mark:
            doomed = await announce(bucket)
            keys = [await place(bucket, piece, doomed) for piece in pieces]
            if await save(bucket, f"$files/{name}", mark, pieces=keys):
                return


async def remove(bucket, name):
    await bucket.delete(f"$files/{name}")


async def unmark(bucket, key):
    while True:
        entry, tag = await load(bucket, key)
        if entry.get("pieces") is None:
            if await bucket.delete(key, tag):
                return []
        elif not entry.get("marked") or await save(bucket, key, tag, pieces=entry["pieces"]):
            return entry["pieces"]


async def collect(bucket):
    agreed = None
    while not agreed:
        _, tag = await load(bucket, ROUND)
        doomed = set(await listing(bucket, "$pieces/"))
        for key in await listing(bucket, "$files/"):
            doomed.difference_update(await unmark(bucket, key))
        agreed = await save(bucket, ROUND, tag, doomed=sorted(doomed))
    for key in sorted(doomed):
        await bucket.delete(key)
    await save(bucket, ROUND, agreed)
EOF
