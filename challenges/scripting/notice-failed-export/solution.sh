cat > backup.sh <<'EOF'
#!/bin/bash
# Usage: backup.sh FILE COMMAND [ARGUMENT...]
# Runs COMMAND, and stores its output in FILE, compressed.
set -e -o pipefail
file=$1
shift
partial=$file.partial.$$
trap 'rm -f -- "$partial"' EXIT
"$@" | gzip > "$partial"
mv -- "$partial" "$file"
echo "backup ok"
EOF
