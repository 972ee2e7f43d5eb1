from pathlib import Path

from pytest_unixbench.kit import Dice, add_user, remember, serve, sh, wait_for

dice = Dice()
add_user("dev")
sh("install -d -o dev -g dev locks inbox")
first, holder, *waiting = dice.words(6)
pids = {}


def start(name, gate=":"):
    pids[name] = serve(f"{gate}; exec bin/run-job {name}", user="dev")


def settle(name):
    wait_for(lambda: sh(f"pgrep -P {pids[name]} -fx 'sleep 30' || true"), f"the job {name}")


# The first job keeps its lock, but on a file that was removed to "free" it.
start(first)
settle(first)
Path("locks/warehouse.lock").unlink()

# The rest are forked in any order and released in turn, so process ids do not tell who won.
for name in dice.shuffled([holder, *waiting]):
    start(name, f"until [ -e /tmp/go-{name} ]; do sleep 0.05; done")
for name in [holder, *waiting]:
    Path(f"/tmp/go-{name}").touch()
    settle(name)
sh("rm /tmp/go-*")
remember(holder=holder, pids=pids)
