"""`dumps.py policy` prints this seed's policy; `dumps.py FOLDER` fills a folder with dumps and
prints the names of those that the policy deletes.
"""

import datetime
import os
import random
import sys
from pathlib import Path

seed = os.environ["UNIXBENCH_SEED"]
rng = random.Random(seed)
keep = rng.randint(2, 6)
spelling, date_format = rng.choice([("DD-MM-YYYY", "%d-%m-%Y"), ("MM-DD-YYYY", "%m-%d-%Y")])
ending = rng.choice([".sql.gz", ".dump", ".sql.xz"])
hold = rng.choice([".hold", ".keep", ".legal"])

POLICY = f"""# Retention of database dumps

A dump is a file directly in the folder, named `DATABASE-{spelling}{ending}`. Database names can
hold hyphens and spaces. Go by the date in the name: copying has scrambled the files' times.

1. An empty dump is a failed one. Delete it.
2. Of each database's good dumps, keep the newest {keep} and delete the rest.
3. Whatever 1 and 2 say, keep a dump if a file of the same name plus `{hold}` lies beside it.
4. Touch nothing that is not a dump."""


def fill(folder):
    rng = random.Random(seed + folder.name)
    (folder / "archive").mkdir(parents=True)
    first, second, third = rng.sample(["shop", "crm", "wiki", "billing", "mail", "stock"], 3)
    sizes = {first: keep + 5, f"{first}-eu": keep + 4, f"old {second}": keep + 4, third: 1}
    for database, count in sizes.items():
        for rank, age in enumerate(sorted(rng.sample(range(200), count))):
            day = datetime.date(2024, 2, 20) - datetime.timedelta(age)
            name = f"{database}-{day:{date_format}}{ending}"
            failed, held = rank in (1, keep + 4), rank >= keep + 3
            path = folder / name
            path.write_text("" if failed else f"dump {rng.getrandbits(32):x}\n")
            os.utime(path, (1_710_000_000, 1_710_000_000 + rng.randrange(10**6)))
            if held:
                (folder / f"{name}{hold}").touch()
            elif failed or rank > keep:  # one of the newest failed, so one more is kept
                print(name)
    stray = f"{first}-01-01-2019{ending}"
    for name in (f"{stray}.partial", f"archive/{stray}", f"{first}-latest{ending}", "lock"):
        (folder / name).touch()


if sys.argv[1] == "policy":
    print(POLICY)
else:
    fill(Path(sys.argv[1]))
