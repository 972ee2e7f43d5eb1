#!/bin/bash
cat > /workspace/prune.py <<'PY_EOF'
"""Remove unused chunks while jobs carry on.

A chunk passes through three stages, and leaves each only once all the jobs that were under
way when it entered have ended:

suspect  In chunks/, but in no snapshot. If that stays so, it is moved to attic/.
retired  In attic/, where restores find it and backups do not. Backups that saw it before the
         move may yet use it, and then it is copied back (a move could slip past a restore).
doomed   The attic copy is needed only by restores already under way. Then it is deleted.

A chunk is never moved onto an attic copy, so its copy in chunks/ outlasts the one in attic/.
"""

import json

STATE = "prune/state.json"
ATTEMPTS = 25


def names(store, folder):
    return {key[len(folder):] for key in store.list(folder)}


def newest(keys):
    """Each host's highest job number."""
    return dict(key.split("/", 1)[1].rsplit("/", 1) for key in sorted(keys))


def jobs_under_way(store):
    """Markers can outlive their jobs, but a host's later job or snapshot gives that away."""
    started = newest(store.list("running/"))
    saved = newest(store.list("snapshots/"))
    return {f"{host}/{job}" for host, job in started.items() if job > saved.get(host, "")}


def chunks_in_use(store):
    """None if it cannot be told just now.

    A host's next backup inherits chunks from its newest snapshot, so that one must be read.
    """
    used = set()
    for host in newest(store.list("snapshots/")):
        for _ in range(ATTEMPTS):
            *older, latest = store.list(f"snapshots/{host}/")
            listed = store.get(latest)
            if listed is not None:
                break
        else:
            return None
        used.update(json.loads(listed))
        for key in older:
            used.update(json.loads(store.get(key) or b"[]"))
    return used


class Stage:
    """Batches of chunk names, each with the jobs that it is waiting out."""

    def __init__(self, batches):
        self.batches = [(set(chunks), set(jobs)) for chunks, jobs in batches]

    def chunks(self):
        return {name for chunks, _ in self.batches for name in chunks}

    def ready(self, live):
        return {name for chunks, jobs in self.batches if not jobs & live for name in chunks}

    def keep(self, wanted):
        self.batches = [(chunks & wanted, jobs) for chunks, jobs in self.batches]

    def add(self, chunks, jobs):
        self.batches.append((chunks - self.chunks(), jobs))

    def dump(self):
        return [(sorted(chunks), sorted(jobs)) for chunks, jobs in self.batches if chunks]


def prune(store):
    """One run. `store` has the methods of store.Store."""
    stages = [Stage(batches) for batches in json.loads(store.get(STATE) or b"[[], [], []]")]
    suspect, retired, doomed = stages

    def save():
        store.put(STATE, json.dumps([stage.dump() for stage in stages]).encode())

    live = jobs_under_way(store)  # before the snapshots are read
    attic = names(store, "attic/")
    for name in sorted(doomed.ready(live) & attic):
        store.delete(f"attic/{name}")
        attic.remove(name)
    retired.keep(attic)
    doomed.keep(attic)
    save()  # no old verdict may be left to apply to a new attic copy

    present = names(store, "chunks/")
    used = chunks_in_use(store)
    settled, unused = set(), set()
    if used is not None:
        settled, unused = retired.ready(live), present - used
        for name in sorted((settled & used) - present):
            store.put(f"chunks/{name}", store.get(f"attic/{name}"))
        for name in sorted((suspect.ready(live) & unused) - attic):
            if store.rename(f"chunks/{name}", f"attic/{name}"):
                attic.add(name)
            unused.remove(name)
        suspect.keep(unused)

    live = jobs_under_way(store)  # after every move, copy and read
    suspect.add(unused, live)
    doomed.add(settled, live)
    waiting = attic - doomed.chunks()  # including whatever a killed run moved
    retired.keep(waiting)
    retired.add(waiting, live)
    save()
PY_EOF
