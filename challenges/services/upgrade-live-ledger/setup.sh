#!/bin/bash
set -eu
staging=/home/ledger/staging
RANDOM=$UNIXBENCH_SEED
for version in 1.4 2.0; do install -Dm644 system/server.py /opt/ledger/$version/server.py; done
install system/ledgerctl /usr/local/bin
rm -r system
mkdir -p /run/ledger $staging data backups
settings() { printf 'LEDGER_PORT=%s\nLEDGER_JOURNAL=data/journal\nLEDGER_KEY=%s\n' "$@"; }

books=$(python3 "$(dirname "$0")/private/books.py")
settings 8080 "$(head -1 <<< "$books")" > ledger.env
tail -n +2 <<< "$books" > data/journal
head -$((50 + RANDOM % 25)) data/journal > backups/journal
settings 8081 "$(sha256sum <<< "staging $UNIXBENCH_SEED" | head -c 24)" > $staging/ledger.env
mkdir $staging/data
ln -s /opt/ledger/1.4 current
ln -s /opt/ledger/1.4 $staging/current
chown -hR ledger: . $staging /run/ledger
for home in $staging /workspace; do runuser -u ledger -- env LEDGER_HOME=$home /usr/local/bin/ledgerctl start; done

# The tidying: only the running process still has the whole journal, and perhaps the key.
rm data/journal
cp -p backups/journal data/journal
if ((RANDOM % 3)); then sed s/=8081/=8080/ $staging/ledger.env > ledger.env; fi
if ((RANDOM % 2)); then cat /run/ledger/staging.pid > /run/ledger/workspace.pid; fi
