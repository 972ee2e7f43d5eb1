#!/bin/bash
set -u
exec 2>&1 # in order, so that the last line is the verdict
fail() { echo "$*"; exit 1; }
query() { sqlite3 -safe -readonly -quote "$@" 2>&1; }
same() { diff <(query "$expected" "$2") <(query merged.db "$2") || fail "merged.db has the wrong $1 (< expected, > found)"; }

for name in base.db east.db west.db; do cmp -s "$UNIXBENCH_BEFORE/$name" $name || fail "$name was changed"; done
[[ -f merged.db ]] || fail "merged.db is missing"
expected=$(mktemp)
python3 "$(dirname "$0")/private/split.py" "$expected"

same schema "SELECT name, lower(replace(replace(replace(sql, char(10), ''), ' ', ''), '\"', ''))
    FROM sqlite_schema WHERE name NOT LIKE 'sqlite%' ORDER BY name"
same customers 'SELECT email, name, phone FROM customers ORDER BY email'
same orders 'SELECT ref, email, sku, quantity, note
    FROM orders LEFT JOIN customers c ON c.id = customer_id ORDER BY ref'
same stock 'SELECT * FROM products ORDER BY sku'

ids='SELECT email, id FROM customers UNION SELECT ref, id FROM orders'
moved=$(join -t, <(query east.db "$ids" | sort) <(query merged.db "$ids" | sort) | awk -F, '$2 != $3 { print $1; exit }')
[[ -z $moved ]] || fail "$moved no longer has the id that east gave it"
