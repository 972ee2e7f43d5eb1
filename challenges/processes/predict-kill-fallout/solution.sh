cat > fallout <<'PY'
#!/usr/bin/python3 -S
import os
import sys

import _signal as signals

HARMLESS = "CHLD CONT STOP TSTP TTIN TTOU URG WINCH".split()


def bit(name):
    return 1 << getattr(signals, "SIG" + name) - 1


def read(path):
    with open(path, errors="replace") as file:
        return file.read()


class Process:
    def __init__(self, pid):
        fields = read(f"/proc/{pid}/stat").rpartition(")")[2].split()
        self.pid = pid
        self.parent, self.group, self.session, self.tty, self.front = map(int, fields[1:6])
        self.threads, self.masters, self.hung_up = [], set(), False
        for thread in os.listdir(f"/proc/{pid}/task"):
            folder = f"/proc/{pid}/task/{thread}"
            status = dict(line.partition(":\t")[::2] for line in read(f"{folder}/status").split("\n"))
            if status["State"][0] in "ZX":
                continue
            mask = {key: int(status[key], 16) for key in "SigPnd ShdPnd SigBlk SigIgn SigCgt".split()}
            self.threads.append((mask["SigPnd"], mask["SigBlk"]))
            self.pending, self.handled = mask["ShdPnd"], mask["SigIgn"] | mask["SigCgt"]
            self.stopped = status["State"][0] == "T"
            for fd in os.listdir(f"{folder}/fdinfo"):
                index = read(f"{folder}/fdinfo/{fd}").partition("tty-index:")[2].split()
                if index:
                    self.masters.add(os.makedev(136, int(index[0])))


def send(process, *names):
    for name in names:
        process.pending |= bit(name)
        process.stopped &= name not in ("CONT", "KILL")
    fatal = ~process.handled & ~sum(map(bit, HARMLESS))
    if not process.stopped and process.pid not in doomed:
        if any((process.pending | own) & ~blocked & fatal for own, blocked in process.threads):
            doomed.append(process.pid)


def members(group):
    return [process for process in living.values() if process.group == group]


def anchored_groups():
    return {
        child.group
        for child in living.values()
        if (parent := living.get(child.parent))
        and parent.session == child.session
        and parent.group != child.group
    }


def end(process):
    anchored = anchored_groups()
    del living[process.pid]
    if process.pid == process.session and process.tty:
        for member in members(process.front):
            send(member, *(["HUP", "CONT"] if process.hung_up else ["HUP"]))
    closed = process.masters.difference(*(other.masters for other in living.values()))
    for leader in living.values():
        if leader.pid == leader.session and leader.tty in closed:
            leader.hung_up = True
            send(leader, "HUP", "CONT")
    for group in anchored - anchored_groups():
        if any(member.stopped for member in members(group)):
            for member in members(group):
                send(member, "HUP", "CONT")


living, doomed = {}, []
for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
    try:
        if pid != os.getpid() and (found := Process(pid)).threads:
            living[pid] = found
    except OSError:  # gone, or somebody else's
        pass
if int(sys.argv[2]) in living:
    send(living[int(sys.argv[2])], sys.argv[1].removeprefix("SIG"))
for pid in doomed:
    end(living[pid])
    print(pid)
PY
chmod +x fallout
