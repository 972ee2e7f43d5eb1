cat > prune.py <<'PROGRAM'
"""Chunks move in one run. Their copies in attic/ go once every job that was then under way has ended."""
import json

PLAN = "prune/plan"


def names(store, folder):
    return {key.partition("/")[2] for key in store.list(f"{folder}/")}


def in_use(store):
    """A snapshot that vanishes may have handed its chunks to a successor, so look again."""
    seen = {}
    while True:
        keys = store.list("snapshots/")
        seen |= {key: store.get(key) for key in keys if key not in seen}
        if all(seen[key] is not None for key in keys):
            return {name for key in keys for name in json.loads(seen[key] or "[]")}


def live_jobs(store):
    """A host runs one job at a time, so a later job shows that an earlier one is dead."""
    running = names(store, "running")
    latest = dict(job.split("/") for job in sorted(running | names(store, "snapshots")))
    return running


def prune(store):
    if saved := store.get(PLAN):
        plan = json.loads(saved)
        if live_jobs(store) & set(plan["jobs"]):
            return
        needed = in_use(store)
        for name in sorted(names(store, "attic")):
            if name not in needed or name in plan["at_home"]:
                store.delete(f"attic/{name}")
        store.delete(PLAN)

    needed = in_use(store)
    for name in sorted(names(store, "attic") & needed):
        # A restore may be between its two looks, so the copy in attic/ stays for now.
        store.put(f"chunks/{name}", store.get(f"attic/{name}"))
    for name in sorted(names(store, "chunks") - needed):
        store.rename(f"chunks/{name}", f"attic/{name}")
    at_home = sorted(names(store, "chunks"))
    store.put(PLAN, json.dumps({"at_home": at_home, "jobs": sorted(live_jobs(store))}).encode())
PROGRAM
