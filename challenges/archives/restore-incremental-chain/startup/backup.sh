#!/bin/sh
# Runs on the file server each night, with the number of the run.
set -e
kind=incremental
if [ $(($1 % 7)) -eq 1 ]; then
  kind=full
  rm -f /var/lib/docs.snar
fi
tar -czf "backups/docs-$1.tar.gz" --listed-incremental=/var/lib/docs.snar -C /srv docs
echo "$(date -u '+%F %R') docs-$1.tar.gz $kind" >> backups/backup.log
