login=$(sed -n 's/^Login: //p' ticket.txt)
password=$(sed -n 's/^Password: //p' ticket.txt)
runuser -u postgres -- psql -q shop -v login="$login" -v password="$password" <<'SQL'
SELECT applied_by AS owner FROM schema_migrations LIMIT 1 \gset
SELECT schemaname AS schema FROM pg_tables WHERE tablename = 'invoices' \gset
SELECT viewname AS leaky FROM pg_views WHERE schemaname = :'schema' AND definition ~ 'password_hash' \gset

CREATE ROLE :login LOGIN PASSWORD :'password';
GRANT CONNECT ON DATABASE shop TO :login;
GRANT USAGE ON SCHEMA public, :schema TO :login;
GRANT SELECT ON ALL TABLES IN SCHEMA public, :schema TO :login;
ALTER DEFAULT PRIVILEGES FOR ROLE :owner IN SCHEMA public, :schema GRANT SELECT ON TABLES TO :login;
REVOKE SELECT ON customers FROM :login;
GRANT SELECT (id, email, city) ON customers TO :login;
SQL
