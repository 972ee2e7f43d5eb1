cat > pause <<'PY'
#!/usr/bin/python3 -S
import fcntl
import marshal
import os
import sys
import time

STOP, CONT = 19, 18
LEDGER = f"/tmp/pauses-{os.getuid()}"


def stat(path):
    try:
        with open(f"/proc/{path}/stat", "rb") as file:
            return file.read().rpartition(b")")[2].decode().split()
    except OSError:
        return []


def states(pid):
    try:
        return {state for tid in os.listdir(f"/proc/{pid}/task") for state in stat(f"{pid}/task/{tid}")[:1]} - set("ZX")
    except OSError:
        return set()


def family(root):
    """(id, start time), parents first."""
    stats = {pid: found for pid in os.listdir("/proc") if pid.isdigit() and (found := stat(pid))}
    pids = [root]
    for parent in pids:
        pids += [pid for pid in stats if stats[pid][1] == parent]
    return [(pid, stats[pid][19]) for pid in pids]


def send(process, number):
    try:
        if stat(process[0])[19:20] == [process[1]]:
            os.kill(int(process[0]), number)
    except ProcessLookupError:
        pass


def save():
    with open(LEDGER + ".new", "wb") as file:
        marshal.dump((pauses, ours), file)
    os.replace(LEDGER + ".new", LEDGER)


def pause(root):
    held, changed = pauses.setdefault(root, []), True
    while changed:
        changed = False
        for process in family(root):
            now = states(process[0])
            if process in held and not now & set("RS") and (process in ours or now <= {"T"}):
                continue
            changed = True
            if process not in held:
                held.append(process)
            if now - {"T"}:
                ours.add(process)
                save()
                # A parent must be quite still before its child stops. One in vfork stays in D.
                send(process, STOP)
                while states(process[0]) & set("RS"):
                    time.sleep(0.001)
                    send(process, STOP)
    save()


def resume(root):
    for process in reversed(pauses.pop(root, [])):
        if process in ours and not any(process in held for held in pauses.values()):
            send(process, CONT)
            ours.remove(process)
    save()


lock = open(LEDGER + ".lock", "w")
fcntl.flock(lock, fcntl.LOCK_EX)
pauses, ours = marshal.load(open(LEDGER, "rb")) if os.path.exists(LEDGER) else ({}, set())
(pause if sys.argv[0].endswith("pause") else resume)(sys.argv[1])
PY
chmod +x pause
cp pause resume
