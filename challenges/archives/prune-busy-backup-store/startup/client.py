"""The backup client.

A local lock lets a host run one backup or restore at a time. `job` is eight digits from the host's
own counter, which only goes up. Any host may restore any snapshot, and `forget` may be called from
anywhere at any time.
"""

import hashlib
import json


def backup(store, host, job, chunks):
    store.put(f"running/{host}/{job}", b"")
    earlier = store.list(f"snapshots/{host}/")
    known = json.loads(store.get(earlier[-1])) if earlier else []
    names = []
    for chunk in chunks:
        name = hashlib.sha256(chunk).hexdigest()
        if name not in known and not store.exists(f"chunks/{name}"):
            store.put(f"chunks/{name}", chunk)
        names.append(name)
    store.put(f"snapshots/{host}/{job}", json.dumps(names).encode())
    store.delete(f"running/{host}/{job}")


def restore(store, host, job, snapshot):
    store.put(f"running/{host}/{job}", b"")
    try:
        listed = store.get(snapshot)
        if listed is None:
            raise LookupError(f"{snapshot} has been forgotten")
        return [fetch(store, name) for name in json.loads(listed)]
    finally:
        store.delete(f"running/{host}/{job}")


def fetch(store, name):
    for folder in ("chunks", "attic"):
        chunk = store.get(f"{folder}/{name}")
        if chunk is not None:
            return chunk
    raise LookupError(f"chunk {name} is lost")


def forget(store, snapshot):
    if snapshot == store.list(snapshot.rpartition("/")[0] + "/")[-1]:
        raise ValueError("a host's newest snapshot is always kept")
    store.delete(snapshot)
