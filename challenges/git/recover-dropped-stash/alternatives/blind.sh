#!/bin/bash
set -euo pipefail
cd shop
stash=$(git fsck --unreachable --no-reflogs --no-progress | awk '$2 == "commit" { print $3 }' |
    git log --stdin --no-walk --merges -i --grep='price rounding' --format='%ct %H' | sort -n | tail -n 1)
git stash apply "${stash#* }"
