#!/bin/bash
cat > /workspace/cron-now <<'PROGRAM'
#!/usr/bin/python3 -I
"""usage: cron-now FILE LINE  (run one /etc/cron.d job the way Debian's cron 3.0pl1 would)"""
import ctypes as C, glob, os, pwd, re, resource, signal, sys

SETTING = re.compile(rb'''(?:"([^"=]*)"|'([^'=]*)'|(?!["'])([^\s=]*))\s*=\s*'''
                     rb'''(?:"([^"]*)"\s*|'([^']*)'\s*|([^\s"'].*))''', re.S)
JOB = re.compile(rb'(?:@\S+[ \t]+|(?:[^ \t]+[ \t]+){5})([^ \t]+)[ \t](.*)', re.S)
LONGEST_SETTING = 998


def die(message):
    sys.exit('cron-now: %s' % message)


def setting(text):
    m = SETTING.fullmatch(text[:LONGEST_SETTING])
    if not m:
        return None
    name, value = (g for g in m.groups() if g is not None)
    value = value.rstrip()
    if len(value) >= 2 and value[0] in b'"\'' and value[0] == value[-1]:
        value = value[1:-1]
    return name, value


def find_job(path, number):
    env = {}
    with open(path, 'rb') as f:
        lines = f.read().split(b'\n')
    for n, line in enumerate(lines[:number], 1):
        while (line := line.lstrip(b' \t')) and not line.startswith(b'#'):
            text, _, line = line.partition(b'\0')  # a NUL ends an entry too
            if pair := setting(text):
                env[pair[0]] = pair[1]
            elif n == number and (job := JOB.fullmatch(text)):
                return job[1], job[2], env
    die('line %d of %s is not a job' % (number, path))


def split_input(text):
    """The command is what precedes the first unescaped %; the rest is standard input."""
    command, rest = re.fullmatch(rb'((?:\\.|[^%])*)%?(.*)', text, re.S).groups()
    command = re.sub(rb'\\([%\\])', rb'\1', command)
    data, escaped, unfinished = b'', False, False
    for c in (bytes([b]) for b in rest):
        if escaped and c != b'%':
            data += b'\\'
        elif not escaped and c == b'%':
            c = b'\n'
        escaped = c == b'\\'
        if not escaped:
            data += c
            unfinished = c != b'\n'
    return command, data + b'\\' * escaped + b'\n' * unfinished


def take_daemon_limits():
    """Start from the daemon's limit on open files (or init's), not the caller's."""
    source = '/proc/1'
    for proc in glob.glob('/proc/[0-9]*'):
        try:
            with open(proc + '/cmdline', 'rb') as f:
                if os.path.basename(f.read().split(b'\0')[0]) == b'cron' and os.readlink(proc + '/exe') == '/usr/sbin/cron':
                    source = proc
        except OSError:
            pass
    with open(source + '/limits') as f:
        soft, hard = map(int, re.search(r'open files +(\d+) +(\d+)', f.read()).groups())
    if source == '/proc/1':
        soft = min(soft, 1024)
    for hard in hard, resource.getrlimit(resource.RLIMIT_NOFILE)[1]:
        try:
            return resource.setrlimit(resource.RLIMIT_NOFILE, (min(soft, hard), hard))
        except (ValueError, OSError):
            pass


class Session:
    """The PAM session of the cron service, which sets limits and site-wide variables."""
    SILENT, TTY, ESTABLISH_CRED, DELETE_CRED, CONV_ERR = 0x8000, 3, 2, 4, 19

    def __init__(self, user):
        self.pam = pam = C.CDLL('libpam.so.0', C.RTLD_GLOBAL)
        pam.pam_strerror.restype = C.c_char_p
        pam.pam_getenvlist.restype = C.POINTER(C.c_char_p)
        self.refuse = C.CFUNCTYPE(C.c_int)(lambda: self.CONV_ERR)
        self.conv = (C.c_void_p * 2)(C.cast(self.refuse, C.c_void_p), None)
        self.handle = C.c_void_p()
        self.check(pam.pam_start(b'cron', user, self.conv, C.byref(self.handle)))
        self.check(pam.pam_set_item(self.handle, self.TTY, b'cron'))
        self.check(pam.pam_acct_mgmt(self.handle, self.SILENT))
        self.check(pam.pam_setcred(self.handle, self.ESTABLISH_CRED | self.SILENT))
        self.check(pam.pam_open_session(self.handle, self.SILENT))

    def check(self, code):
        if code:
            die('PAM: ' + self.pam.pam_strerror(self.handle, code).decode())

    def environment(self):
        entries, env, i = self.pam.pam_getenvlist(self.handle), {}, 0
        while entries and entries[i] is not None:
            name, _, value = entries[i].partition(b'=')
            env[name] = value
            i += 1
        return env

    def close(self):
        self.pam.pam_setcred(self.handle, self.DELETE_CRED | self.SILENT)
        self.pam.pam_end(self.handle, self.pam.pam_close_session(self.handle, self.SILENT))


def become_job(account, command, env, stdin):
    os.setsid()
    os.dup2(stdin, 0)
    os.closerange(3, 1 << 20)
    for s in signal.valid_signals() - {signal.SIGKILL, signal.SIGSTOP}:
        signal.signal(s, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    os.setgid(account.pw_gid)
    os.initgroups(account.pw_name, account.pw_gid)
    os.setuid(account.pw_uid)
    try:
        os.chdir(env[b'HOME'])
    except OSError:
        pass  # the job stays in cron's own directory
    vector = lambda items: (C.c_char_p * (len(items) + 1))(*items, None)
    shell = env[b'SHELL']
    C.CDLL(None, use_errno=True).execve(shell, vector([shell, b'-c', command]), vector([b'%s=%s' % v for v in env.items()]))
    raise OSError(C.get_errno(), os.strerror(C.get_errno()), os.fsdecode(shell))


def main():
    if len(sys.argv) != 3 or not sys.argv[2].isdecimal():
        sys.exit(__doc__)
    try:
        user, text, settings = find_job(sys.argv[1], int(sys.argv[2]))
        account = pwd.getpwnam(os.fsdecode(user))
    except (OSError, KeyError) as error:
        die(error)
    command, data = split_input(text)
    os.environ.clear()
    os.chdir('/var/spool/cron')
    os.umask(0o022)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    take_daemon_limits()
    name = os.fsencode(account.pw_name)
    session = Session(name)
    env = {**session.environment(), b'SHELL': b'/bin/sh', b'HOME': os.fsencode(account.pw_dir),
           b'PATH': b'/usr/bin:/bin', **settings, b'LOGNAME': name}
    read, write = os.pipe()
    os.write(write, data)  # a job line is far shorter than a pipe's buffer
    os.close(write)
    os.set_inheritable(read, True)
    pid = os.fork()
    if not pid:
        try:
            become_job(account, command, env, read)
        except OSError as error:
            print('cron-now:', error, file=sys.stderr, flush=True)
        finally:
            os._exit(127)
    for s in signal.SIGINT, signal.SIGTERM:
        signal.signal(s, lambda number, _: os.killpg(pid, number))
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    session.close()
    return status if status >= 0 else 128 - status


sys.exit(main())
PROGRAM
chmod +x /workspace/cron-now
