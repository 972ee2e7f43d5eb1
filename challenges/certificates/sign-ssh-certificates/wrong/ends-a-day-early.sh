#!/usr/bin/env python3
import csv
import subprocess
from datetime import date, timedelta
from pathlib import Path


def authority(deployed):
    trusted = [line for line in Path(deployed).read_text().splitlines() if not line.startswith("#")]
    for public in Path("ca").glob("*.pub"):
        if any(public.read_text().split()[1] in line for line in trusted):
            return public.with_suffix("")


user_ca, host_ca = authority("fleet/trusted_user_ca_keys"), authority("fleet/ssh_known_hosts")
for request in csv.DictReader(open("requests.csv")):
    name = request["name"]
    start = date.fromisoformat(request["first_day"])
    end = date.fromisoformat(request["last_day"])
    options = {
        "person": ["-s", user_ca, "-Oclear", "-Opermit-pty", "-Opermit-port-forwarding"],
        "robot": ["-s", user_ca, "-Oclear", f"-Oforce-command={request['command']}", f"-Osource-address={request['source']}"],
        "server": ["-s", host_ca, "-h"],
    }[request["kind"]]
    options += ["-I", name, "-z", request["serial"], "-n", request["principals"].replace(" ", ",")]
    options += ["-V", f"{start:%Y%m%d}Z:{end:%Y%m%d}Z"]
    subprocess.run(["ssh-keygen", "-q", *options, f"pending/{name}.pub"], check=True)
    Path(f"pending/{name}-cert.pub").rename(f"issued/{name}-cert.pub")
