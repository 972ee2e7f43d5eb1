#!/bin/bash
set -eu
# Trust the process on the port, not the files: they have all been touched since it started.
pid=$(lsof -t -iTCP:8080 -sTCP:LISTEN)
cat "$(find /proc/$pid/fd -lname '*journal*')" > /tmp/journal
key=$(tr '\0' '\n' < /proc/$pid/environ | grep ^LEDGER_KEY=)
sed -i "s/^LEDGER_KEY=.*/$key/" ledger.env
echo "$pid" > /run/ledger/workspace.pid
ledgerctl stop
awk '/^[0-9a-f]{8} [0-9]+\.[0-9][0-9]$/ { sub(/\./, "", $2); cents[$1] = $2 }
    END { for (id in cents) printf "{\"id\": \"%s\", \"cents\": %d}\n", id, cents[id] }' /tmp/journal > data/journal
ln -sfn /opt/ledger/2.0 current
ledgerctl start
