cat > cron-now <<'PROGRAM'
#!/usr/bin/python3 -IS
import ctypes
import os
import pwd
import re
import sys

SETTING = re.compile(rb"""\s*(?:"([^"=]*)"|'([^'=]*)'|([^\s=]+))\s*=\s*(.*)""")


def read_settings(lines):
    found = {}
    for line in lines:
        if not line.lstrip().startswith(b"#") and (match := SETTING.fullmatch(line)):
            value = match[4].rstrip()
            # cron takes off quotes and trailing blanks twice over.
            for trim in bytes.rstrip, bytes:
                if len(value) > 1 and value[0] == value[-1] and value[0] in b"\"'":
                    value = trim(value[1:-1])
            found[match[1] or match[2] or match[3]] = value
    return found


def split_input(text):
    """A doubled backslash is an escape in the command, and is not one in the input."""
    command, rest = re.fullmatch(rb"((?:\\.|[^%])*)%?(.*)", text).groups()
    data = re.sub(rb"\\?%", lambda m: b"\n" if m[0] == b"%" else b"%", rest)
    if data.rstrip(b"\\")[-1:] not in (b"", b"\n"):
        data += b"\n"
    return re.sub(rb"\\([\\%])", rb"\1", command), data


def open_session(user):
    """Applies PAM's limits to this process, and gives PAM's variables."""
    pam, handle = ctypes.CDLL("libpam.so.0", ctypes.RTLD_GLOBAL), ctypes.c_void_p()
    pam.pam_start(b"cron", user, (ctypes.c_void_p * 2)(), ctypes.byref(handle))
    pam.pam_open_session(handle, 0x8000)
    pam.pam_getenvlist.restype = ctypes.POINTER(ctypes.c_char_p)
    found = {}
    for entry in pam.pam_getenvlist(handle):
        if entry is None:
            return found
        name, _, found[name] = entry.partition(b"=")


*above, job = open(sys.argv[1], "rb").read().split(b"\n")[: int(sys.argv[2])]
*_, user, text = job.split(None, 2 if job.lstrip().startswith(b"@") else 6)
account = pwd.getpwnam(user.decode())
env = open_session(user)
env |= {b"SHELL": b"/bin/sh", b"PATH": b"/usr/bin:/bin", b"HOME": account.pw_dir.encode()}
env |= read_settings(above) | {b"LOGNAME": user}
command, data = split_input(text)
reader, writer = os.pipe()
os.write(writer, data)
os.dup2(reader, 0)
os.chdir("/var/spool/cron")
os.initgroups(account.pw_name, account.pw_gid)
os.setgid(account.pw_gid)
os.setuid(account.pw_uid)
try:
    os.chdir(env[b"HOME"])
except OSError:
    pass
os.execve(env[b"SHELL"], [env[b"SHELL"], b"-c", command], env)
PROGRAM
chmod +x cron-now
