import sys

from pytest_unixbench.kit import Dice, sh

sys.dont_write_bytecode = True
sys.path.insert(0, "/workspace")
import client  # noqa: E402
from store import Store  # noqa: E402

dice = Dice()
store = Store("example-store")
pool = [dice.text(2).encode() for _ in range(12)]
for host in dice.hosts(3):
    for job in range(1, 4):
        client.backup(store, host, f"{job:08}", dice.sample(pool, 3))
    client.forget(store, f"snapshots/{host}/{1:08}")
sh("chown -R dev: example-store")
