#!/bin/bash
cat > /workspace/run-worker.sh <<'WRAPPER'
#!/bin/bash
# Runs the worker with a private spool folder. The supervisor feeds jobs to standard input.
worker= pending=()
relay() {
    interrupted=1
    if [[ $worker ]]; then kill -s "$1" "$worker" 2>/dev/null; else pending+=("$1"); fi
}
trap 'relay HUP' HUP
trap 'relay TERM' TERM

SPOOL=$(mktemp -d)
export SPOOL

# A background job would otherwise lose standard input, and ignore SIGINT and SIGQUIT.
(trap - INT QUIT; exec "${WORKER:-/workspace/bin/worker}" "$@") <&0 &
worker=$!
for signal in "${pending[@]}"; do relay "$signal"; done

# A trapped signal makes wait return early.
while :; do
    interrupted=
    wait "$worker"
    status=$?
    [[ $interrupted ]] || break
done

trap '' HUP TERM
rm -rf "$SPOOL"
exit "$status"
WRAPPER
