#!/usr/bin/env bash
set -e
incident=$(grep -oE '[0-9-]{10} [0-9:]{5}' incident.txt)
chain=$(awk -v t="$incident" '($1 " " $2) < t { if ($4 == "full") c = ""; c = c " " $3 } END { print c }' backups/backup.log)
mkdir -p restored
for archive in $chain; do
  tar -xzf "backups/$archive" --listed-incremental=/dev/null -C restored
done
