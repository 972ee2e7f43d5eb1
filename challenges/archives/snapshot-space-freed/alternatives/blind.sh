#!/usr/bin/env bash
# A file is freed only if all of its hard links are in the expired snapshots.
while read -r name; do
  find "backup/snapshots/$name" -type f -printf '%i %n %s\n'
done < expire.txt | awk '++seen[$1] == $2 { total += $3 } END { printf "ANSWER: %d\n", total }'
