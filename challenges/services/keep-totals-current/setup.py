from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
void = dice.choice(["void", "cancelled", "refunded", "draft", "rejected"])
schema = private("schema.sql.in", VOID=void, EXTREME=dice.choice(["min", "max"]))
categories = [f"'{word}'" for word in dice.words(3)] + ["NULL"]
rows = {
    "products": [f"({n}, '{dice.word()}', {dice.choice(categories)})" for n in range(12)],
    "orders": [
        f"({n}, {dice.randrange(8)}, '{dice.choice(['paid', 'paid', void])}')" for n in range(20)
    ],
    "order_lines": [
        f"({n}, {dice.randrange(20)}, {dice.randrange(12)}, {dice.randrange(5000)})"
        for n in range(60)
    ],
}
data = "".join(f"INSERT INTO {name} VALUES {', '.join(rows[name])};\n" for name in rows)
write("schema.sql", schema, owner="dev")
remember(schema=schema, data=data, void=void)

sh("install -d -o postgres /run/postgresql")
sh(
    "/usr/lib/postgresql/15/bin/pg_ctl start -D /var/lib/postgresql/15/main -l /tmp/postgres.log"
    " -o '-c config_file=/etc/postgresql/15/main/postgresql.conf -c fsync=off -c ssl=off"
    " -c jit=off -c autovacuum=off'",
    user="postgres",
)
roles = """CREATE ROLE till; CREATE ROLE dev LOGIN CREATEDB IN ROLE till;
CREATE DATABASE shop OWNER dev;
\\connect shop
SET ROLE dev;
"""
sh("psql -v ON_ERROR_STOP=1", user="postgres", input=roles + schema + data)
