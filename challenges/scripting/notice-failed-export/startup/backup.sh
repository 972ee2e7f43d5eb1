#!/bin/sh
# Usage: backup.sh FILE COMMAND [ARGUMENT...]
# Runs COMMAND, and stores its output in FILE, compressed.
set -e
file=$1
shift
"$@" | gzip > "$file"
echo "backup ok"
