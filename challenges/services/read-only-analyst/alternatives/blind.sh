#!/bin/bash
set -e
field() { sed -n "s/^$1: //p" /workspace/ticket.txt; }
cd /
runuser -u postgres -- psql -X1 shop -v ON_ERROR_STOP=1 -v login="$(field Login)" -v password="$(field Password)" -f - <<'SQL'
CREATE ROLE :"login" LOGIN PASSWORD :'password';
GRANT CONNECT ON DATABASE shop TO :"login";
SELECT format('GRANT USAGE ON SCHEMA %I TO %I', nspname, :'login'),
       format('ALTER DEFAULT PRIVILEGES FOR ROLE %s IN SCHEMA %I GRANT SELECT ON TABLES TO %I', datdba::regrole, nspname, :'login')
FROM pg_namespace, pg_database
WHERE datname = 'shop' AND nspname !~ '^pg_' AND nspname <> 'information_schema' \gexec
-- Tables only: a view exposes the hashes.
SELECT format('GRANT SELECT ON %I.%I TO %I', schemaname, tablename, :'login')
FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema') AND tablename <> 'customers' \gexec
SELECT format('GRANT SELECT (%I) ON customers TO %I', attname, :'login')
FROM pg_attribute WHERE attrelid = 'customers'::regclass AND attnum > 0 AND NOT attisdropped AND attname <> 'password_hash' \gexec
SQL
