-- Prints what each role can do and see after some more business, and keeps none of it.
BEGIN;
CREATE FUNCTION pg_temp.try(who text, statement text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE result text;
BEGIN
  PERFORM set_config('role', who, true);
  EXECUTE format('SELECT array_agg(t::text ORDER BY t::text) FROM (%s) t', statement) INTO result;
  RESET ROLE;
  RETURN coalesce(result, 'no rows');
EXCEPTION WHEN OTHERS THEN
  RETURN 'an error';
END $$;
CREATE TEMP VIEW people AS SELECT rolname::text AS who FROM pg_roles
  WHERE rolname = ANY (string_to_array(:'roles', ','));
\o /dev/null
INSERT INTO public.orders SELECT 9000 + n, (ARRAY['north', 'south', 'east', 'west'])[n % 4 + 1],
  n * 7, n > 4 FROM generate_series(1, 8) n;
INSERT INTO public.territories VALUES (:'partner', 'north');
UPDATE :"leaver".rates SET percent = percent + 1;
SELECT pg_temp.try('scheduler', $$SELECT reports.close_month('2031_07')$$);
SET ROLE warehouse;
CREATE TABLE public.new_from_warehouse (id int);
CREATE TABLE reports.new_from_warehouse (id int);
RESET ROLE;
CREATE TEMP VIEW tables AS SELECT oid, relnamespace::regnamespace || '.' || relname AS name
  FROM pg_class WHERE relkind IN ('r', 'v') AND relnamespace::regnamespace::text
  IN ('public', 'hr', 'reports', :'leaver');
\o
SELECT json_object_agg(what, result) FROM (
  SELECT format('as %s, `%s` gives', who, statement), pg_temp.try(who, statement)
  FROM (SELECT who FROM people UNION SELECT 'warehouse') p, (
    SELECT 'SELECT * FROM ' || name FROM tables
    UNION SELECT $$SELECT reports.commission('north', 1000)$$
    UNION SELECT 'SELECT name, team FROM hr.staff'
    UNION SELECT 'SELECT * FROM rates'
  ) s (statement) WHERE who <> 'warehouse' OR statement ~ 'FROM (public\.|rates)'
  UNION ALL SELECT format('for %s, %s on %s is', who, privilege, name),
    has_table_privilege(who, oid, privilege)::text
  FROM people, tables, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE', 'TRUNCATE',
    'SELECT WITH GRANT OPTION', 'INSERT WITH GRANT OPTION']) privilege
  UNION ALL SELECT format('for %s, %s on the schema %s is', who, privilege, name),
    has_schema_privilege(who, name, privilege)::text
  FROM people, unnest(ARRAY['public', 'hr', 'reports', :'leaver']) name,
    unnest(ARRAY['USAGE', 'CREATE']) privilege
  UNION ALL SELECT format('for %s, the right to close a month is', who),
    has_function_privilege(who, 'reports.close_month(text)', 'EXECUTE')::text FROM people
  UNION ALL SELECT format('for %s, the right to log in is', rolname), rolcanlogin::text
  FROM pg_roles WHERE rolname IN (SELECT who FROM people) OR rolname = 'warehouse'
) observations (what, result);
ROLLBACK;
