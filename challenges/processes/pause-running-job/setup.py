"""A job to try things on."""

from pytest_unixbench.kit import Dice, serve, write

first, second = Dice().sample(range(500_000, 900_000), 2)
write("nightly.sh", f"sleep {first} &\nsetsid sleep {second} | cat\n", owner="ops")
serve("exec bash nightly.sh", user="ops", cwd="/workspace")
