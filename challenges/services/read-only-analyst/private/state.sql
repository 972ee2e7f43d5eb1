-- The data, the definitions, and the privileges of the roles that were there from the start.
SELECT 'row of customers ' || t::text FROM customers t
UNION ALL SELECT 'row of orders ' || t::text FROM orders t
UNION ALL SELECT 'row of invoices ' || t::text FROM @SCHEMA@.invoices t
UNION ALL SELECT 'row of @VIEW@ ' || t::text FROM @SCHEMA@.@VIEW@ t
UNION ALL SELECT format('%s on %s for %s', privilege, name, who)
    FROM unnest(ARRAY['public', 'storefront', '@OWNER@']) who,
        unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) privilege,
        unnest(ARRAY['customers', 'orders', 'schema_migrations', '@SCHEMA@.invoices', '@SCHEMA@.@VIEW@']) name
    WHERE has_table_privilege(who, name, privilege)
UNION ALL SELECT 'CONNECT for ' || who
    FROM unnest(ARRAY['public', 'storefront']) who WHERE has_database_privilege(who, 'shop', 'CONNECT')
UNION ALL SELECT 'USAGE of @SCHEMA@ for ' || who
    FROM unnest(ARRAY['public', 'storefront']) who WHERE has_schema_privilege(who, '@SCHEMA@', 'USAGE');
