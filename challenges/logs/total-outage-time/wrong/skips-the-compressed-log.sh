#!/usr/bin/python3
import re
import subprocess
from datetime import datetime

log = subprocess.getoutput("cd balancer; zcat -f balancer.log.1 balancer.log")
pool = re.search(r"pool shop\n((?: .*\n)+)", open("balancer/balancer.conf").read())[1]
servers = set(re.findall(r"server (\S+)", pool))

down, total, previous = set(), 0, None
for stamp, server, state in re.findall(r"(?m)^(\S+) .* Server shop/(\S+) is (UP|DOWN)", log):
    now = datetime.fromisoformat(stamp)
    if down == servers:
        total += (now - previous).total_seconds()
    down = down | {server} if state == "DOWN" else down - {server}
    previous = now
print("ANSWER:", int(total))
