#!/bin/bash
set -euo pipefail
cat > retry <<'SCRIPT'
#!/bin/bash
# Runs COMMAND up to TRIES times, for as long as it exits with 75.
if [[ $# -lt 2 || ! $1 =~ ^0*([1-9][0-9]*)$ ]]; then
    echo 'usage: retry TRIES COMMAND [ARGUMENT...]' >&2
    exit 64
fi
retry_left=${BASH_REMATCH[1]}
((${#retry_left} <= 18)) || retry_left=999999999999999999
shift

retry_dir=$(mktemp -d) || exit
trap 'rm -rf -- "$retry_dir"' EXIT
cat > "$retry_dir/in" || exit
while :; do
    (exec -- "$@") < "$retry_dir/in" > "$retry_dir/out"
    retry_status=$?
    ((retry_status == 75 && --retry_left > 0)) || break
done
cat < "$retry_dir/out"
exit "$retry_status"
SCRIPT
chmod +x retry
