"""Who is who for a seed. Run, it prints them for the shell."""

import os
import random

NAMESAKES = [("ann", "anna"), ("dan", "dana"), ("eli", "elif"), ("jo", "jonas"), ("sam", "samir")]


def people(seed):
    rng = random.Random(seed)
    leaver, namesake = rng.choice(NAMESAKES)
    successor, other = rng.sample(["bruno", "chen", "farid", "greta", "hugo", "ines"], 2)
    team, project = rng.sample(["billing", "design", "infra", "mobile", "search"], 2)
    return leaver, namesake, successor, other, team, project


if __name__ == "__main__":
    print(*people(int(os.environ["UNIXBENCH_SEED"])))
