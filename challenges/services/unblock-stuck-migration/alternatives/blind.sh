#!/bin/bash
cd /
sql() { runuser -u postgres -- psql -XAt shop -c "$1"; }
# Go round again, since a new blocker may only show once the first has gone.
for _ in {1..20}; do
    sql "WITH RECURSIVE chain(pid) AS (
             SELECT pid FROM pg_stat_activity WHERE application_name = 'migrate'
             UNION SELECT unnest(pg_blocking_pids(pid)) FROM chain),
         idle AS MATERIALIZED (
             SELECT pid, query FROM chain JOIN pg_stat_activity USING (pid)
             WHERE state LIKE 'idle in transaction%' AND application_name <> 'migrate')
         SELECT pid, query, pg_terminate_backend(pid, 2000) FROM idle"
    sleep 0.5
    [[ $(sql "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'migrate' AND state = 'active'") == 0 ]] && break
done
sql "SELECT pid, application_name, state, query FROM pg_stat_activity WHERE datname = 'shop' AND pid <> pg_backend_pid()"
