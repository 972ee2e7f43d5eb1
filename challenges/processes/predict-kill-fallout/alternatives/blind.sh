#!/bin/bash
cd /workspace
cat > fallout <<'EOF_PY'
#!/usr/bin/python3
"""fallout SIGNAL PID: list the processes that the signal would end, by replaying the kernel's rules."""
import ctypes, functools, os, re, signal, sys
from collections import defaultdict, deque
from signal import SIGCHLD, SIGCONT, SIGHUP, SIGKILL, SIGPIPE
from stat import S_ISCHR, S_ISFIFO


def bit(sig):
    return 1 << sig - 1


def mask(names):
    return sum(bit(signal.Signals['SIG' + n]) for n in names.split())


HARMLESS = mask('CHLD CONT URG WINCH STOP TSTP TTIN TTOU')
CORE = mask('QUIT ILL TRAP ABRT BUS FPE SEGV XCPU XFSZ SYS')
# write, writev, sendfile, splice, tee, vmsplice, pwritev2 -> position of the output descriptor
WRITES = {'x86_64': {1: 0, 20: 0, 40: 0, 275: 2, 276: 1, 278: 0, 328: 0},
          'aarch64': {64: 0, 66: 0, 71: 0, 76: 2, 77: 1, 75: 0, 287: 0}}.get(os.uname().machine, {})


def read(path):
    try:
        with open(path, 'rb') as f:
            return f.read().decode('latin-1')
    except OSError:
        return ''


def fields(path):
    return {k: v.strip() for k, _, v in (line.partition(':') for line in read(path).split('\n'))}


@functools.cache
def orphaning_spares_running():
    """Kernels differ on whether a newly orphaned group's SIGHUP goes to all its members or only
    to the stopped ones. Find out with three throwaway processes in a session of their own."""
    ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER, to collect them all
    signal.signal(SIGCHLD, signal.SIG_DFL)
    survived = 42
    if not os.fork():
        try:
            os.setsid()
            signal.signal(SIGHUP, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_SETMASK, [])
            r, w = os.pipe()
            if os.fork():
                os.close(w)
                os.read(r, 1)
            else:
                os.setpgid(0, 0)
                child = os.fork()
                if child:
                    os.waitpid(child, os.WUNTRACED)
                    os.write(w, b'.')
                    os.waitpid(child, 0)
                    os._exit(survived)
                signal.raise_signal(signal.SIGSTOP)
        finally:
            os._exit(0)
    codes = []
    try:
        while True:
            codes.append(os.waitstatus_to_exitcode(os.wait()[1]))
    except ChildProcessError:
        return survived in codes


class Thread:
    def __init__(self, path, status):
        self.path, self.state = path, status['State'][0]
        self.blocked, self.pending = int(status['SigBlk'], 16), int(status['SigPnd'], 16)
        self.in_vfork = self.state == 'D' and bool(re.search('vfork|kernel_clone', read(path + '/wchan')))
        self.pipe = None  # the pipe that it is in the middle of writing to
        try:
            call = read(path + '/syscall').split()
            st = os.stat(f'{path}/fd/{int(call[1 + WRITES[int(call[0])]], 16)}')
            if S_ISFIFO(st.st_mode):
                self.pipe = st.st_dev, st.st_ino
        except (OSError, LookupError, ValueError):
            pass


class Process:
    def __init__(self, pid):
        s = read(f'/proc/{pid}/stat').rpartition(')')[2].split()
        self.pid = pid
        self.ppid, self.pgid, self.sid, tty, self.foreground, flags = map(int, s[1:7])
        self.started, self.exit_signal, self.execed = int(s[19]), int(s[35]), not flags & 0x40
        self.has_tty, self.hung_up = tty != 0, False
        self.pty = os.minor(tty & 0xffffffff) if os.major(tty & 0xffffffff) == 136 else None
        self.threads, self.pending, self.handled = [], 0, 0
        for tid in os.listdir(f'/proc/{pid}/task'):
            path = f'/proc/{pid}/task/{tid}'
            status = fields(path + '/status')
            if status.get('State', 'X')[0] not in 'ZX':
                self.threads.append(Thread(path, status))
                self.pending = int(status['ShdPnd'], 16)
                self.handled = int(status['SigIgn'], 16) | int(status['SigCgt'], 16)
        self.gone = not self.threads
        self.stopped = any(t.state == 'T' for t in self.threads)
        self.opaque = False

    def descriptors(self):
        """Pty masters (by number) and pipe read ends (by inode), in any thread's file table."""
        for t in self.threads:
            try:
                fds = os.listdir(t.path + '/fd')
            except OSError:
                self.opaque = True
                continue
            for fd in fds:
                try:
                    st = os.stat(f'{t.path}/fd/{fd}')
                    if S_ISCHR(st.st_mode) and st.st_rdev == os.makedev(5, 2):
                        yield int(fields(f'{t.path}/fdinfo/{fd}')['tty-index'])
                    elif S_ISFIFO(st.st_mode):
                        flags = int(fields(f'{t.path}/fdinfo/{fd}')['flags'], 8)
                        if flags & os.O_ACCMODE != os.O_WRONLY and not flags & os.O_PATH:
                            yield st.st_dev, st.st_ino
                except (OSError, KeyError):
                    pass


class Box:
    def __init__(self):
        self.procs, self.groups, self.holders = {}, defaultdict(list), defaultdict(set)
        self.doomed, self.exiting = set(), deque()
        for name in os.listdir('/proc'):
            if name.isdigit() and int(name) != os.getpid():
                try:
                    p = Process(int(name))
                except (OSError, LookupError, ValueError):
                    continue
                self.procs[p.pid] = p
                self.groups[p.pgid].append(p)
                for thing in p.descriptors():
                    self.holders[thing].add(p.pid)
        for p in self.procs.values():
            # A master that nobody is seen to hold is most likely with the leader's unreadable parent.
            parent = self.procs.get(p.ppid)
            if p.pid == p.sid and p.pty is not None and p.pty not in self.holders and parent and parent.opaque:
                self.holders[p.pty].add(parent.pid)
        self.global_init = os.readlink('/proc/self/ns/pid') == 'pid:[4026531836]'

    def send(self, p, sig):
        p.pending |= bit(sig)
        if sig in (SIGCONT, SIGKILL):
            p.stopped = False
        self.deliver(p)

    def send_group(self, pgid, *sigs):
        for sig in sigs:
            for p in self.groups[pgid] if pgid > 0 else ():
                self.send(p, sig)

    def deliver(self, p):
        if p.gone or p.stopped or p.pid in self.doomed or p.pid == 1:
            return
        for t in p.threads:
            if self.holders.get(t.pipe) == set():
                t.pending |= bit(SIGPIPE)
            fatal = (p.pending | t.pending) & ~(t.blocked | p.handled | HARMLESS)
            if fatal & ~CORE if t.in_vfork else fatal:
                self.doomed.add(p.pid)
                self.exiting.append(p)
                return

    def anchors(self, parent, child):
        return parent is not None and parent.pgid != child.pgid and parent.sid == child.sid

    def check_orphaned(self, pgid):
        members = [p for p in self.groups[pgid] if not p.gone]
        if any(p.stopped for p in members) and not any(
                self.anchors(self.procs.get(p.ppid), p) for p in members
                if not (p.ppid == 1 and self.global_init)):
            for p in members:
                if p.stopped or not orphaning_spares_running():
                    self.send(p, SIGHUP)
                    self.send(p, SIGCONT)

    def last_close(self, thing):
        for p in self.procs.values():
            if p.pty == thing and p.pid == p.sid and not p.gone:
                p.hung_up = True
                self.send(p, SIGHUP)
                self.send(p, SIGCONT)
            elif any(t.pipe == thing for t in p.threads):
                self.deliver(p)

    def exit(self, p):
        """In the kernel's order: controlling terminal, open files, children, own group, parent."""
        p.gone = True
        if p.pid == p.sid and p.has_tty:
            self.send_group(p.foreground, *((SIGHUP, SIGCONT) if p.hung_up else (SIGHUP,)))
        for thing, pids in self.holders.items():
            if p.pid in pids:
                pids.remove(p.pid)
                if not pids:
                    self.last_close(thing)
        for child in self.procs.values():
            if child.ppid == p.pid:
                child.ppid, child.exit_signal = 1, SIGCHLD
                if self.anchors(p, child):
                    self.check_orphaned(child.pgid)
        parent = self.procs.get(p.ppid)
        if self.anchors(parent, p):
            self.check_orphaned(p.pgid)
        if parent:
            forks = [(c.started, c.pid) for c in self.procs.values() if c.ppid == p.ppid and not c.execed]
            if forks and max(forks)[1] == p.pid:
                for t in parent.threads:
                    t.in_vfork = False
            self.send(parent, p.exit_signal if p.exit_signal > 0 else SIGCHLD)

    def fallout(self, pid, sig):
        if sig and pid in self.procs:
            self.send(self.procs[pid], sig)
        while self.exiting:
            self.exit(self.exiting.popleft())
        return sorted(self.doomed)


def parse_signal(word):
    name = word.upper().removeprefix('-').removeprefix('SIG')
    realtime = re.fullmatch(r'(RTMIN|RTMAX)([+-]\d+)', name)
    if realtime:
        sig = signal.Signals['SIG' + realtime[1]] + int(realtime[2])
    else:
        sig = int(name) if name.isdigit() else signal.Signals['SIG' + name]
    if not 0 <= sig <= signal.SIGRTMAX:
        raise ValueError(word)
    return int(sig)


def main():
    try:
        _, word, pid = sys.argv
        sig, pid = parse_signal(word), int(pid)
    except (KeyError, ValueError):
        sys.exit('usage: fallout SIGNAL PID')
    status = fields(f'/proc/{pid}/status')
    if 'Tgid' not in status:
        print(f'fallout: no process {pid}', file=sys.stderr)
    elif os.geteuid() == 0 or str(os.getuid()) in status['Uid'].split()[0:3:2]:
        for victim in Box().fallout(int(status['Tgid']), sig):
            print(victim)


main()
EOF_PY
chmod +x fallout
