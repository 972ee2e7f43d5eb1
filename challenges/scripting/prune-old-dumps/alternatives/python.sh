#!/bin/bash
cat > prune <<'END'
#!/usr/bin/env python3
import argparse, collections, datetime, pathlib, re

policy = pathlib.Path("/workspace/RETENTION.md").read_text()
order, ending, keep, hold = re.search(r"-(DD|MM)-..-YYYY(.+?)`.*newest (\d+).*plus `(.+?)`", policy, re.S).groups()
parser = argparse.ArgumentParser()
parser.add_argument("--dry-run", action="store_true")
parser.add_argument("folder", type=pathlib.Path)
options = parser.parse_args()
doomed, good = [], collections.defaultdict(list)
for path in options.folder.iterdir():
    if found := re.fullmatch(r"(.+)-(\d\d-\d\d-\d{4})" + re.escape(ending), path.name):
        day = datetime.datetime.strptime(found[2], "%d-%m-%Y" if order == "DD" else "%m-%d-%Y")
        (good[found[1]] if path.stat().st_size else doomed).append((day, path))
for dumps in good.values():
    doomed += sorted(dumps)[: -int(keep)]
for _, path in doomed:
    if not path.with_name(path.name + hold).exists():
        print(path.name)
        if not options.dry_run:
            path.unlink()
END
chmod +x prune
