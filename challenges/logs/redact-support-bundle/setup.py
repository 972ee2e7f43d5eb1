import gzip
import re
from datetime import timedelta

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
short = dice.randint(2, 24)
addresses = sorted({*dice.addresses(10), f"192.0.2.{short}", f"192.0.2.{short}4", "203.0.113.10"})
emails = [f"{name.lower().replace(' ', '.')}@example.com" for name in dice.people(8)]
emails += [f"{dice.word()}+shop@mail.example.org", emails[0].partition(".")[2]]
emails = sorted(set(emails))

# {ip:...} and {user:...} mark what must be replaced; after a | comes how the log spells it.
WEB = [
    '{ip} "GET /account?email={in_url}&tab=orders" 200 "Chrome/120.0.6099.109" upstream={ours}:8080',
    '{ip} "POST /login" 302 "Firefox/121.0" upstream={ours}:8080',
    '127.0.0.1 "GET /static/chart@2x.png" 200 "curl/7.88.1" upstream={ours}:8080',
]
APP = [
    "INFO login user={email} peer={ip}:51724",
    "WARN password reset for {shouted} requested from {ip}.",
    "INFO receipt to=<{email}> relay={ours} forwarded-for={ip},{ours}",
]


def log(templates):
    clock, lines = dice.moment(), []
    for template in dice.choices(templates, k=70):
        clock += timedelta(seconds=dice.randint(1, 90))
        address, email = dice.choice(addresses), dice.choice(emails)
        lines.append(
            f"{clock:%FT%TZ} "
            + template.format(
                ip=f"{{ip:{address}|{address}}}",
                email=f"{{user:{email}|{email}}}",
                shouted=f"{{user:{email}|{email.title()}}}",
                in_url=f"{{user:{email}|{email.replace('+', '%2B').replace('@', '%40')}}}",
                ours=f"10.{dice.randint(0, 3)}.0.{dice.randint(2, 9)}",
            )
        )
    return lines


logs = {
    "web.log": log(WEB),
    "web.log.1.gz": log(WEB),
    "app.log": log(APP),
    "app.log.1.gz": log(APP),
}
for name, lines in logs.items():
    data = re.sub(r"\{.*?\|(.*?)\}", r"\1", "\n".join(lines) + "\n").encode()
    write(f"logs/{name}", gzip.compress(data, mtime=0) if name.endswith(".gz") else data)
remember(logs=logs)
