runuser -u postgres -- psql -q shop <<'SQL'
SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE state = 'idle in transaction';
SQL
