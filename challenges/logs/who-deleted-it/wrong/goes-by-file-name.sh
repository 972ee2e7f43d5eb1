#!/usr/bin/python3
import os
import re
import subprocess
from collections import defaultdict

FILE = "/srv/sales/rates/price list.csv"


def decoded(value):
    return value.strip('"') if value.startswith('"') else bytes.fromhex(value).decode()


# Of an event's two PATH records, the later one names the file.
events = defaultdict(dict)
for line in subprocess.getoutput("zcat -f evidence/audit.log*").splitlines():
    serial = int(re.search(r":(\d+)\)", line)[1])
    events[serial].update(re.findall(r"(\w+)=(\S+)", line))

deletions = []
for serial, event in events.items():
    path = os.path.normpath(os.path.join(decoded(event["cwd"]), decoded(event["name"])))
    if path.endswith("/price list.csv") and event["syscall"] == "263" and event["success"] == "yes":
        deletions.append(serial)

logins = {line.split(":")[2]: line.split(":")[0] for line in open("evidence/passwd")}
print("ANSWER:", logins[events[max(deletions)]["auid"]], max(deletions))
