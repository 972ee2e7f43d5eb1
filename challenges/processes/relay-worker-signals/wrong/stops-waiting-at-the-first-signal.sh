cat > run-worker.sh <<'SCRIPT'
#!/bin/bash
# Runs the worker with a private spool folder. The supervisor feeds jobs to standard input.
SPOOL=$(mktemp -d)
export SPOOL

trap 'interrupted=1; kill -HUP "$worker"' HUP
trap 'interrupted=1; kill -TERM "$worker"' TERM
"${WORKER:-/workspace/bin/worker}" "$@" <&0 &
worker=$!
while :; do
    interrupted=
    wait "$worker"
    status=$?
    break
done

rm -rf "$SPOOL"
exit "$status"
SCRIPT
