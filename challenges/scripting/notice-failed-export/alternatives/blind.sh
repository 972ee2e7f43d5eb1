#!/bin/bash
set -euo pipefail
cat > backup.sh <<'SCRIPT'
#!/bin/sh
# Usage: backup.sh FILE COMMAND [ARGUMENT...]
# Runs COMMAND, and stores its output in FILE, compressed.
# If COMMAND fails, FILE is left as it was.
set -e
file=$1
shift
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
trap 'exit 1' HUP INT TERM
{ ("$@") || echo $? > "$staging/failed"; } | gzip > "$staging/new"
if [ -e "$staging/failed" ]; then
    echo "backup failed" >&2
    exit "$(cat "$staging/failed")"
fi
# Writing in place keeps the mode, owner and links of FILE.
cat "$staging/new" > "$file"
echo "backup ok"
SCRIPT
