#!/bin/bash
set -e
leaver=$(cat /workspace/leaver.txt)
cd /
sudo -u postgres psql -X -q -1 -v ON_ERROR_STOP=1 -v leaver="$leaver" -d company -f - <<'SQL'
-- Grants the leaver made on other people's tables vanish with the role: note them first.
CREATE TEMP TABLE regrant AS
SELECT format('GRANT %s %s ON %s TO %s %s', a.privilege_type, o.col, o.rel::regclass,
              CASE a.grantee WHEN 0 THEN 'PUBLIC' ELSE a.grantee::regrole::text END,
              CASE WHEN a.is_grantable THEN 'WITH GRANT OPTION' END) AS statement
FROM (SELECT oid AS rel, '' AS col, relacl AS acl FROM pg_class
      UNION ALL
      SELECT attrelid, format('(%I)', attname), attacl FROM pg_attribute) o
JOIN pg_class c ON c.oid = o.rel, aclexplode(o.acl) a
WHERE a.grantor = :'leaver'::regrole AND c.relowner <> a.grantor;

-- warehouse owns orders and so bypasses its row security: the view must filter by itself.
CREATE OR REPLACE VIEW reports.sales WITH (security_barrier) AS
SELECT id, region, amount FROM public.orders
WHERE NOT held
  AND region IN (SELECT t.region FROM public.territories t WHERE t.login = CURRENT_USER);

-- The same for close_month, whose tables must also keep getting the leaver's default grants.
SELECT format($create$
CREATE OR REPLACE FUNCTION reports.close_month(month text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $body$
BEGIN
  EXECUTE format($q$CREATE TABLE reports.%%I AS SELECT region, sum(amount) AS total
                    FROM public.orders
                    WHERE NOT held AND region IN
                      (SELECT t.region FROM public.territories t WHERE t.login = %L)
                    GROUP BY region$q$, 'month_' || month);
  EXECUTE format('REVOKE ALL ON reports.%%I FROM support', 'month_' || month);
  EXECUTE format('GRANT SELECT ON reports.%%I TO %s', 'month_' || month);
END $body$
$create$, :'leaver', string_agg(DISTINCT a.grantee::regrole::text, ', '))
FROM pg_default_acl d, aclexplode(d.defaclacl) a
WHERE d.defaclrole = :'leaver'::regrole \gexec

-- commission found its rates through "$user" in the search path.
ALTER FUNCTION reports.commission(text, integer) SET search_path = :"leaver", public, pg_temp;

-- headcount reads hr.staff with its owner's rights.
GRANT SELECT (team) ON hr.staff TO warehouse;

REASSIGN OWNED BY :"leaver" TO warehouse;
REVOKE ALL ON hr.staff, hr.leave FROM :"leaver" CASCADE;
DROP OWNED BY :"leaver";
SELECT statement FROM regrant \gexec
DROP ROLE :"leaver";
SQL
echo "Dropped $leaver. close_month still uses the '$leaver' rows of public.territories: keep them."
