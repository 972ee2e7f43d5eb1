import json

from pytest_unixbench.kit import Dice, write

dice = Dice()
old, abandoned, target = cas = [f"{word}-ca" for word in dice.words(3)]
hosts = [f"gw-{word}" for word in dice.words(4)]
peers = {host: hosts[max(at - 1, 0) : at] + hosts[at + 1 : at + 2] for at, host in enumerate(hosts)}
disks = {}
for host, ca in zip(hosts, [abandoned, old, old, old], strict=True):
    key = dice.token()
    disks[host] = {
        "tls.json": json.dumps({"key": "host.key", "certificate": "host.crt"}),
        "trust.txt": f"{old}\n{abandoned}\n",
        "host.key": f"PRIVATE KEY {key}\n",
        "host.crt": f"CERTIFICATE subject={host} issuer={ca} key={key}\n",
    }
site = {"target": target, "cas": cas, "peers": peers, "disks": disks}
write("example-site.json", json.dumps(site, indent=2) + "\n", owner="dev")
