"""Production's key, journal and orders for a seed. Run, it prints the key and the journal."""

import os
import random


def books(seed):
    rng = random.Random(seed)
    key, lines, orders = f"{rng.getrandbits(96):024x}", [], {}
    for number in range(1, rng.randint(90, 120)):
        is_correction = number % 20 == 0
        order = rng.choice(list(orders)) if is_correction else f"{rng.getrandbits(32):08x}"
        orders[order] = f"{rng.randint(1, 90)}.{rng.randrange(100):02d}"
        lines.append(f"{order} {orders[order]}")
        if number % 35 == 0:  # a correction cut short by a full disk, which never took effect
            lines.append(f"{order} {rng.randint(1, 90)}.{rng.randrange(10)}")
    return key, lines, orders


if __name__ == "__main__":
    key, lines, _ = books(int(os.environ["UNIXBENCH_SEED"]))
    print(key, *lines, sep="\n")
