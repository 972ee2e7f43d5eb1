runuser -u postgres -- psql -q shop <<'SQL'
SELECT pg_terminate_backend(blocker, 60000)
FROM pg_stat_activity, unnest(pg_blocking_pids(pid)) blocker WHERE application_name = 'migrate';
SQL
