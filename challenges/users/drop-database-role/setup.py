import json

from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
leaver, analyst, partner, agent, manager = dice.logins(5)
regions = ["north", "south", "east", "west"]


def values(rows):
    return ", ".join(map(str, rows))


sh("install -d -o postgres -g postgres -m 2775 /run/postgresql")
sh(
    "/usr/lib/postgresql/15/bin/pg_ctl start -D /var/lib/postgresql/15/main"
    " -l /var/log/postgresql/postgresql-15-main.log"
    " -o '-c config_file=/etc/postgresql/15/main/postgresql.conf'",
    user="postgres",
)
company = private(
    "company.sql",
    LEAVER=leaver,
    ANALYST=analyst,
    PARTNER=partner,
    AGENT=agent,
    MANAGER=manager,
    REGION=dice.choice(regions[1:]),
    STAFF=values((name, dice.choice(regions), dice.randint(40, 90)) for name in dice.people(12)),
    ORDERS=values((n, regions[n % 4], dice.randint(10, 900), n % 7 == 0) for n in range(1, 41)),
    RATES=values((region, dice.randint(3, 12)) for region in regions),
)
PSQL = "psql -XqAt -v ON_ERROR_STOP=1"
sh(PSQL, user="postgres", input=company)
write("leaver.txt", f"{leaver}\n")

roles = f"personnel,scheduler,shop,support,regional,{analyst},{partner},{agent},{manager}"
observe = f"{PSQL} -v roles={roles} -v leaver={leaver} -v partner={partner} company"
seen = json.loads(sh(observe, user="postgres", input=private("observe.sql")))
remember(leaver=leaver, observe=observe, seen=seen)
