#!/usr/bin/python3
import os, re, signal, subprocess, time
from pathlib import Path


def listener():
    found = re.search(r"pid=(\d+)", subprocess.check_output(["ss", "-Hltnp", "sport = :8080"], text=True))
    return found and int(found[1])


pid = listener()
proc = Path(f"/proc/{pid}")
args = (proc / "cmdline").read_bytes().split(b"\0")[:-1]
env = dict(item.split(b"=", 1) for item in (proc / "environ").read_bytes().split(b"\0")[:-1])
env[b"LOG_LEVEL"] = b"debug"
cwd = os.readlink(proc / "cwd")
out, err = (open(os.readlink(proc / "fd" / n), "ab") for n in "12")

os.kill(pid, signal.SIGTERM)
while listener():
    time.sleep(0.05)
new = subprocess.Popen(args, env=env, cwd=cwd, stdin=subprocess.DEVNULL, stdout=out, stderr=err, start_new_session=True)
while not listener() and new.poll() is None:
    time.sleep(0.05)
print("The gateway now runs as pid", listener())
