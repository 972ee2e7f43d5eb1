#!/bin/bash
cd /workspace
cat > pause <<'EOF_PY'
#!/usr/bin/python3 -IS
"""pause PID / resume PID (one program under two names).

Both hand their request to a per-user keeper, which lives while anything is paused.
The keeper holds threads with ptrace, which parents cannot see and SIGCONT cannot undo.
What it cannot trace (already traced, or not dumpable) it holds with signals.
A process is identified by (pid, start time).
"""
import ctypes, json, os, select, signal, socket, struct, sys, threading, time

UID = os.getuid()
ADDRESS = f'\0job-pause-{UID}'
DIR = f'/tmp/job-pause-{UID}'
DETACH, GETSIGINFO, SEIZE, INTERRUPT, EVENT_STOP, WALL = 17, 0x4202, 0x4206, 0x4207, 128, 0x40000000
STOPS = (signal.SIGSTOP, signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU)
libc = ctypes.CDLL(None)
libc.ptrace.argtypes = [ctypes.c_long, ctypes.c_long, ctypes.c_void_p, ctypes.c_void_p]
now = time.monotonic


def read(path):
    try:
        with open(path, 'rb', buffering=0) as f:
            return f.read()
    except OSError:
        return b''


def stat(name):
    return read(f'/proc/{name}/stat').rpartition(b')')[2].split()


def status(name):
    lines = (line.partition(b':') for line in read(f'/proc/{name}/status').split(b'\n'))
    return {k.decode(): v.strip() for k, _, v in lines if v}


def identify(pid):
    s = stat(pid)
    return (pid, int(s[19])) if s else None


def alive(proc):
    return identify(proc[0]) == proc


def send(proc, sig):
    try:
        if alive(proc):
            os.kill(proc[0], sig)
    except ProcessLookupError:
        pass


class Thread:
    def __init__(self, pid, tid, s):
        self.tid, self.path = tid, f'{pid}/task/{tid}'
        self.state, self.tracer = chr(s['State'][0]), int(s['TracerPid'])
        self.switches = s['voluntary_ctxt_switches'], s['nonvoluntary_ctxt_switches']
        self.blocked, self.caught = int(s['SigBlk'], 16), int(s['SigCgt'], 16)
        self.stopping = (int(s['SigPnd'], 16) | int(s['ShdPnd'], 16)) >> signal.SIGSTOP - 1 & 1
        self.stopped = self.state in 'tT'


def threads(pid):
    """The live threads, and whether the list held still while it was read."""
    try:
        tids = os.listdir(f'/proc/{pid}/task')
        found = [(int(t), status(f'{pid}/task/{t}')) for t in tids]
        steady = tids == os.listdir(f'/proc/{pid}/task')
    except OSError:
        return [], True
    return [Thread(pid, t, s) for t, s in found if s and s['State'][:1] not in b'ZX'], steady


def picture(ts):
    return [(t.tid, t.state, t.tracer, t.switches) for t in ts]


def scan():
    """Every process with its parent's pid, and whether none vanished meanwhile."""
    table, clean = {}, True
    for name in os.listdir('/proc'):
        if name.isdigit() and int(name) != os.getpid():
            s = stat(name)
            if s:
                table[int(name), int(s[19])] = int(s[1])
            else:
                clean = False
    return table, clean


def family(roots, table):
    """The roots and their descendants, parents first."""
    children = {}
    for proc, parent in table.items():
        children.setdefault(parent, []).append(proc)
    found = [p for p in roots if p in table]
    seen = set(found)
    for proc in found:
        new = [c for c in children.get(proc[0], ()) if c not in seen]
        seen.update(new)
        found += new
    pids = {p[0] for p in found}
    order = [p for p in found if table[p] not in pids]
    for proc in order:
        order += children.get(proc[0], ())
    return order


class Keeper:
    def __init__(self):
        self.me = os.getpid()
        self.holds = {}         # pid given to pause -> processes
        self.signalled = set()  # owed a SIGCONT
        self.seized = set()
        self.watched = {}       # held, but not by ptrace -> how it last looked
        try:
            holds, signalled = json.loads(read(DIR + '/state'))
            self.holds = {int(k): set(map(tuple, v)) for k, v in holds.items()}
            self.signalled = set(map(tuple, signalled))
        except ValueError:
            pass

    def save(self):
        with open(DIR + '/new', 'w') as f:
            json.dump([{k: list(v) for k, v in self.holds.items()}, list(self.signalled)], f)
        os.replace(DIR + '/new', DIR + '/state')

    def held(self):
        return set().union(*self.holds.values())

    def owe(self, proc):
        if proc not in self.signalled:
            self.signalled.add(proc)
            self.save()

    def seize(self, proc, tid):
        ptrace = libc.ptrace
        if ptrace(SEIZE, tid, None, None):
            return False
        if ptrace(INTERRUPT, tid, None, None):
            ptrace(INTERRUPT, proc[0], None, None)  # an exec gave it the leader's id
        self.seized.add(proc)
        return True

    def lasted(self, key, seconds):
        return now() - self.since.setdefault(key, now()) >= seconds

    def parked(self, t):
        """Stopped, or stuck in the kernel (as in vfork), where a requested stop will catch it."""
        if t.state != 'D':
            return t.stopped
        wchan = read(f'/proc/{t.path}/wchan')
        return b'vfork' in wchan or b'kernel_clone' in wchan or self.lasted((t.tid, t.switches), .3)

    def stopped_already(self, proc, ts):
        """Is the process in, or entering, a stop of its own, which SIGCONT would cancel?"""
        if any(t.stopping or t.state == 'T' for t in ts):
            return True
        if not all(t.stopped for t in ts):
            return False
        codes = [int(s[49]) & 0x7f for s in map(stat, [proc[0]] + [t.path for t in ts]) if s]
        if any(c in STOPS for c in codes):
            return True
        return not any(codes) and self.first.get(proc) == picture(ts)

    def freeze(self, proc, parent, job, quiet):
        """Take one step towards holding a process; true once it is held."""
        ts, steady = threads(proc[0])
        others = [t for t in ts if t.tracer != self.me]
        if not others:
            self.watched.pop(proc, None)
            return steady and all([self.parked(t) for t in ts])
        if any([not t.tracer and self.seize(proc, t.tid) for t in others]):
            return False
        if not self.lasted((proc, 'refused'), .005):  # it may just be exiting
            return False
        tracers = {int(status(t.tracer).get('Tgid', 0)) if t.tracer else 0 for t in others}
        if ((tracers | {parent}) & job) - quiet and not self.lasted((proc, 'turn'), 2):
            return False
        self.watched[proc] = picture(ts)
        parked = all([self.parked(t) for t in ts])
        if tracers <= quiet:
            # Its tracer is held, so any signal parks a thread.
            for t in others:
                if not self.parked(t) and not t.stopping:
                    self.nudge(proc, t)
            if parked and (proc in self.signalled or not self.stopped_already(proc, ts)):
                self.owe(proc)
                for t in others:  # these stay pending, in case the tracer is killed or resumed
                    libc.tgkill(proc[0], t.tid, int(signal.SIGSTOP))
            return parked and steady
        own = proc not in self.signalled and self.stopped_already(proc, ts)
        if not own and not any(t.stopping for t in ts):
            if proc not in self.signalled or not any(t.stopped for t in ts) or \
                    not parked and self.lasted((proc, 'again'), .1):
                self.since.pop((proc, 'again'), None)
                self.owe(proc)
                send(proc, signal.SIGSTOP)
                return False
        # Under a running tracer, a stop counts only if it lasts.
        return parked and steady and (tracers == {0} or self.lasted(tuple(picture(ts)), .08))

    def nudge(self, proc, t):
        harmless = [s for s in (signal.SIGCHLD, signal.SIGURG, signal.SIGWINCH)
                    if not (t.blocked | (0 if s == signal.SIGCHLD else t.caught)) >> s - 1 & 1]
        key = t.tid, 'nudged'
        if harmless and key not in self.since:
            self.since[key] = now()
            libc.tgkill(proc[0], t.tid, int(harmless[0]))
        elif not harmless or self.lasted(key, .2):
            self.owe(proc)
            libc.tgkill(proc[0], t.tid, int(signal.SIGSTOP))

    def chase(self, members):
        """Catch processes that fork and exit faster than /proc can be scanned."""
        for _ in range(20):
            pid = int(read('/proc/loadavg').split()[-1])
            proc, s = identify(pid), stat(pid)
            if proc and s and proc not in members and pid != self.me and s[37] != b'-1' \
                    and identify(int(s[1])) in members:
                members.add(proc)
                self.seize(proc, pid)

    def settle(self, patience=20):
        """Hold everything that is paused, until repeated scans find nothing new or moving."""
        self.since, self.first = {}, {}
        deadline, calm, known, rounds = now() + patience, 0, None, 0
        quiet = set()
        while now() < deadline:
            table, clean = scan()
            self.holds = {k: set(family(v, table)) for k, v in self.holds.items()}
            order = family(self.held(), table)
            if known is None:
                self.save()
                before = {p: threads(p[0])[0] for p in order}
                self.first = {p: picture(ts) for p, ts in before.items()}
                if any(t.tracer not in (0, self.me) for ts in before.values() for t in ts):
                    time.sleep(.01)  # long enough to tell busy tracees from stopped ones
            job = {p[0] for p in order}
            for proc in order:
                (quiet.add if self.freeze(proc, table[proc], job, quiet) else quiet.discard)(proc[0])
            same = known is not None and known >= set(order)
            calm = calm + 1 if same and job <= quiet else 0
            known, rounds = set(order), rounds + 1
            if calm >= 3 and clean or calm >= 15:
                self.save()
                return True
            if rounds > 3 and not (same and clean):
                for members in self.holds.values():
                    self.chase(members)
            else:
                time.sleep(.001)
        self.save()
        return False

    def release(self):
        """Let go of whatever no pause holds: tracees first, then children before parents."""
        held = self.held()
        self.watched = {p: v for p, v in self.watched.items() if p in held}
        free = (self.seized | self.signalled) - held
        if not free:
            return
        order = [p for p in reversed(family(free, scan()[0])) if p in free]
        order.sort(key=lambda p: p not in self.signalled or
                   all(t.tracer in (0, self.me) for t in threads(p[0])[0]))
        info, late = (ctypes.c_int * 32)(), set()
        for proc in order:
            if proc in self.signalled:
                send(proc, signal.SIGCONT)
            for t in threads(proc[0])[0]:
                if t.tracer == self.me:
                    sig = 0
                    if libc.ptrace(GETSIGINFO, t.tid, None, info):
                        if t.state != 't':
                            late.add(proc)  # still in the kernel: detach when it stops
                            continue
                    elif info[2] >> 8 != EVENT_STOP:
                        sig = info[0]       # caught while taking a signal: pass it on
                    if libc.ptrace(DETACH, t.tid, None, sig):
                        late.add(proc)
        self.seized -= free - late
        self.signalled -= free
        self.save()

    def handle(self, verb, pid):
        if verb == 'resume':
            self.holds.pop(pid, None)
            self.save()
            self.release()
            time.sleep(.01)
            self.release()
            if self.holds:
                self.settle(2)
            return 'ok'
        proc = identify(pid)
        if proc and pid != self.me:
            try:
                os.kill(pid, 0)
            except OSError as e:
                return e.strerror
            self.holds.setdefault(pid, set()).add(proc)
        elif pid not in self.holds:
            return 'no such process'
        return 'ok' if self.settle() else 'part of the job will not stop; resume releases the rest'

    def serve(self, listener):
        threading.Thread(target=reap, daemon=True).start()
        wait = 2
        while True:
            if select.select([listener], [], [], wait)[0]:
                with listener.accept()[0] as conn:
                    try:
                        conn.settimeout(5)
                        words = conn.recv(100).decode().split()
                        if len(words) == 2 and peer(conn) == UID:
                            try:
                                reply = self.handle(words[0], int(words[1]))
                            except OSError as e:
                                reply = str(e)
                            conn.send(reply.encode())
                    except OSError:
                        pass
            self.release()
            if any(picture(threads(p[0])[0]) != was for p, was in self.watched.items()):
                self.watched = {p: v for p, v in self.watched.items() if alive(p)}
                self.settle(1)
            self.holds = {k: v for k, v in self.holds.items() if any(map(alive, v))}
            if not self.holds:
                self.release()
                return  # exiting detaches any stragglers
            wait = .01 if self.watched or self.seized - self.held() else .25


def reap():
    """A killed tracee reaches its real parent only after the tracer has waited for it."""
    while True:
        try:
            os.waitpid(-1, WALL)
        except ChildProcessError:
            time.sleep(.005)


def peer(conn):
    return struct.unpack('3i', conn.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[1]


def start_keeper():
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            listener.bind(ADDRESS)
        except OSError:
            return
        listener.listen(128)
        child = os.fork()
        if child:
            os.waitpid(child, 0)
            return
        try:
            os.setsid()
            if not os.fork():
                os.chdir('/')
                null = os.open(os.devnull, os.O_RDWR)
                for fd in 0, 1, 2:
                    os.dup2(null, fd)
                os.closerange(3, listener.fileno())
                os.closerange(listener.fileno() + 1, 65536)
                Keeper().serve(listener)
        finally:
            os._exit(0)


def main():
    verb = 'resume' if os.path.basename(sys.argv[0]) == 'resume' else 'pause'
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal() or int(sys.argv[1]) < 1:
        sys.exit(f'usage: {verb} PID')
    os.makedirs(DIR, 0o700, exist_ok=True)
    if os.lstat(DIR).st_uid != UID:
        sys.exit(f'{verb}: {DIR} belongs to another user')
    for _ in range(50):
        try:
            with socket.socket(socket.AF_UNIX) as conn:
                conn.connect(ADDRESS)
                if peer(conn) != UID:
                    sys.exit(f'{verb}: the keeper belongs to another user')
                conn.send(f'{verb} {sys.argv[1]}'.encode())
                reply = conn.recv(500).decode()
            if reply:
                sys.exit(0 if reply == 'ok' else f'{verb}: {reply}')
        except ConnectionRefusedError:
            start_keeper()
        except OSError:
            pass
        time.sleep(.005)
    sys.exit(f'{verb}: cannot reach the keeper')


main()
EOF_PY
chmod +x pause
cp pause resume
