from pathlib import Path

from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
major, minor, jq = dice.randint(1, 6), dice.randint(10, 30), f"1.{dice.randint(3, 6)}"
write("spoolwatch/PACKAGING.md", private("PACKAGING.md", JQ=jq))
write(
    "spoolwatch/CHANGELOG",
    f"""
    {major}.{minor + 1}.0 (planned, not released)
      Watch several spools.

    {major}.{minor}.2 (2024-05-14)
      Cope with an empty spool.

    {major}.9.0 (2023-11-02)
      Add filters.
    """,
)
script = (
    '#!/bin/sh\n. /etc/spoolwatch/spoolwatch.conf\njq -f "/usr/share/spoolwatch/$1.jq" "$SPOOL"/*\n'
)
config = f"SPOOL=/var/spool/{dice.word()}\n"
write("spoolwatch/spoolwatch.sh", script, mode=0o664)
write("spoolwatch/spoolwatch.conf", config, mode=0o600)
shipped = {"usr/bin/spoolwatch": (script, 0o755), "etc/spoolwatch/spoolwatch.conf": (config, 0o640)}
*queues, shared = dice.words(4)
for queue in (*queues, shared):
    text = f'select(.queue == "{queue}")\n'
    write(f"spoolwatch/{'common' if queue == shared else 'filters'}/{queue}.jq", text, mode=0o664)
    shipped[f"usr/share/spoolwatch/{queue}.jq"] = (text, 0o644)
Path(f"spoolwatch/filters/{shared}.jq").symlink_to(f"../common/{shared}.jq")
write(f"spoolwatch/filters/{queues[0]}.jq.orig", ".\n")
sh("chown -hR --reference=. .")
remember(version=f"{major}.{minor}.2-1", jq=jq, shipped=shipped)
