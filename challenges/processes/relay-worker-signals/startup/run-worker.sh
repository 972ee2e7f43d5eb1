#!/bin/bash
# Runs the worker with a private spool folder. The supervisor feeds jobs to standard input.
SPOOL=$(mktemp -d)
export SPOOL

"${WORKER:-/workspace/bin/worker}" "$@"

rm -rf "$SPOOL"
