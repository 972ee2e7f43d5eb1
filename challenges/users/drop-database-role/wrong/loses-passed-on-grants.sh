leaver=$(cat leaver.txt)
sql() { runuser -u postgres -- psql -XqAt -v ON_ERROR_STOP=1 company "$@"; }
reader=$(sql -c "SELECT DISTINCT (aclexplode(defaclacl)).grantee::regrole
                 FROM pg_default_acl WHERE defaclrole = '$leaver'::regrole")

# What the leaver passed on with a grant option goes when the role goes.
regrants=$(sql <<SQL
SELECT format('GRANT %s ON %s TO %s;', privilege_type, oid::regclass, grantee::regrole)
FROM pg_class, aclexplode(relacl) WHERE grantor = '$leaver'::regrole AND relowner <> grantor;
SELECT format('GRANT %s (%I) ON %s TO %s;', privilege_type, attname, attrelid::regclass, grantee::regrole)
FROM pg_attribute, aclexplode(attacl) WHERE grantor = '$leaver'::regrole;
SQL
)

sql -1 -f - <<SQL
REASSIGN OWNED BY $leaver TO warehouse;
DROP OWNED BY $leaver;
DROP ROLE $leaver;
GRANT SELECT (team) ON hr.staff TO warehouse;

-- warehouse owns orders, so row security no longer filters for the view or the function.
CREATE OR REPLACE VIEW reports.sales WITH (security_barrier) AS SELECT id, region, amount FROM orders
  WHERE NOT held AND region IN (SELECT region FROM territories WHERE login = current_user)
;
-- "\$user" in the search path used to lead to the leaver's own rates.
ALTER FUNCTION reports.commission SET search_path = $leaver, public;

-- The two roles have different default privileges, and those of warehouse have to stay.
CREATE OR REPLACE FUNCTION reports.close_month(month text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS \$\$
BEGIN
  EXECUTE format('CREATE TABLE reports.%I AS SELECT region, sum(amount) AS total
    FROM public.orders WHERE NOT held
    AND region IN (SELECT region FROM public.territories WHERE login = ''$leaver'')
    GROUP BY region', 'month_' || month);
  EXECUTE format('REVOKE ALL ON reports.%I FROM support', 'month_' || month);
  EXECUTE format('GRANT SELECT ON reports.%I TO $reader', 'month_' || month);
END \$\$;
SQL
