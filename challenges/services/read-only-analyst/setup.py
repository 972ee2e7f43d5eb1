from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
analyst, password = dice.logins(1)[0], dice.token(12)
names = {
    "OWNER": f"{dice.word()}_app",
    "SCHEMA": dice.choice(["billing", "finance", "accounts"]),
    "VIEW": dice.choice(["portal_sync", "sso_export", "legacy_users"]),
}
write("ticket.txt", f"Login: {analyst}\nPassword: {password}\n")
sh("pg_ctlcluster 15 main start")
psql = "psql -qAt -v ON_ERROR_STOP=1"
sh(psql, user="postgres", input=private("shop.sql", SALT=dice.token(), **names))
query = private("state.sql", **names)
state = sh(f"{psql} shop", user="postgres", input=query).splitlines()
remember(analyst=analyst, password=password, query=query, state=state, **names)
