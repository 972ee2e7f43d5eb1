import json

from pytest_unixbench.kit import Dice, add_user, private, remember, sh, write

dice = Dice()
primary, standby = dice.ports(2)
add_user("web")
for name, port in {"nginx": 8080, "primary": primary, "standby": standby}.items():
    write(f"ports/{name}", f"{port}\n")
version = f"v{dice.randint(2, 9)}"
write("nginx.conf", private("nginx.conf", PORT=primary, VERSION=version, CHANNEL=dice.word()))
sh("mkdir log run; chown -R web: .")
sh("for name in primary standby nginx; do bin/ctl start $name; done", user="web")

# Today's replies are the standard. The crashes also leave their traces in the logs.
replies = json.loads(sh("python3 - ordinary crashing", input=private("client.py")))
replies["GET /reports/sales?years=9"] = {
    "status": 504,
    "body": sh("cat www/slow.html") + "\n",
    "reached": ["primary"],
}
replies["GET /after-a-timeout"] = {"status": 200, "reached": ["primary"]}
remember(replies=replies)
