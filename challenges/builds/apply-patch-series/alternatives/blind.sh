#!/bin/bash
set -euo pipefail
for name in $(sed 's/#.*//' patches/series); do
    patch=patches/$name
    file=$(sed -n 's|^+++ b/||p' "$patch")
    target=$(find relay-2.0 -name "${file##*/}")  # the file may have moved
    if patch -Rfs -F0 --dry-run "$target" "$patch" > /dev/null; then
        echo "$name: already upstream"
    else
        # Where upstream changed the neighbouring lines, the context has to be ignored.
        patch -f -F3 --no-backup-if-mismatch "$target" "$patch"
    fi
done
