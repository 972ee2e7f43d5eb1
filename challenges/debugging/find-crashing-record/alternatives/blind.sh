#!/bin/bash
set -euo pipefail
# Bisect for the shortest start of the file that is rejected.
part=$(mktemp)
good=1 bad=$(wc -l < stock.tsv)
while (( bad - good > 1 )); do
    mid=$(( (good + bad) / 2 ))
    head -n "$mid" stock.tsv > "$part"
    if import-stock --check "$part" &> /dev/null; then good=$mid; else bad=$mid; fi
done
sed "${bad}d" stock.tsv > "$part"
import-stock --check "$part"
rm "$part"
echo "ANSWER: $(sed -n "${bad}p" stock.tsv | cut -f1)"
