runuser -u postgres -- psql -q shop <<'SQL'
WITH RECURSIVE chain(pid) AS (
    SELECT pid FROM pg_stat_activity WHERE application_name = 'migrate'
    UNION SELECT unnest(pg_blocking_pids(pid)) FROM chain
)
SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
WHERE state = 'idle in transaction' AND pid IN (SELECT pid FROM chain);
SQL
