#!/bin/bash
set -euo pipefail
TZ=UTC python3 - <<'PY'
import csv, shutil, subprocess, tempfile
from datetime import date, timedelta
from pathlib import Path

def authority(deployed):
    lines = Path("fleet", deployed).read_text().splitlines()
    words = {w for line in lines if not line.startswith(("#", "@revoked")) for w in line.split()}
    [key] = [p for p in Path("ca").glob("*.pub") if p.read_text().split()[1] in words]
    return key.with_suffix("")

for r in csv.DictReader(open("requests.csv")):
    name = r["name"]
    start = date.fromisoformat(r["first_day"])
    end = date.fromisoformat(r["last_day"]) + timedelta(days=1)
    ca = authority("ssh_known_hosts" if r["kind"] == "server" else "trusted_user_ca_keys")
    options = {
        "server": ["-h"],
        "person": ["-Oclear", "-Opermit-pty", "-Opermit-port-forwarding"],
        "robot": ["-Oclear", "-Oforce-command=" + r["command"], "-Osource-address=" + r["source"]],
    }[r["kind"]]
    with tempfile.TemporaryDirectory() as tmp:
        subprocess.run(["ssh-keygen", "-s", ca, "-I", name, "-z", r["serial"],
                        "-n", ",".join(r["principals"].split()), "-V", f"{start:%Y%m%d}:{end:%Y%m%d}",
                        *options, shutil.copy(f"pending/{name}.pub", tmp)], check=True)
        shutil.copy(f"{tmp}/{name}-cert.pub", "issued")
PY
