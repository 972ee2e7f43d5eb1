import base64
import csv
from datetime import date, timedelta
from pathlib import Path

from pytest_unixbench.kit import Dice, add_user, remember, sh, write

dice = Dice()
user_ca, host_ca, retired_ca = (f"ca/{word}" for word in dice.words(3))
Path("ca").mkdir()
for path in (user_ca, host_ca, retired_ca):
    sh(f"ssh-keygen -q -t ed25519 -N '' -C 'Example CA' -f {path}")
user_key, host_key, retired_key = (
    Path(f"{ca}.pub").read_text() for ca in (user_ca, host_ca, retired_ca)
)
write("fleet/trusted_user_ca_keys", f"# {retired_key}{user_key}")
write("fleet/ssh_known_hosts", f"@cert-authority *.example.com {host_key}")


def fingerprint(path):
    return sh(f"ssh-keygen -lf {path}.pub").split()[1]


first, second = dice.logins(2)
host, job = dice.hosts(1)[0], dice.word()
requests = [
    (first, "person", [first, "deploy"], "", ""),
    (second, "person", [second], "", ""),
    (f"{job}-sync", "robot", ["backup"], f"/usr/local/bin/pull --only {job},logs", "192.0.2.0/24"),
    (host, "server", [f"{host}.example.com", f"{job}.example.com"], "", ""),
]
rows, expected = [], {}
for name, kind, principals, command, source in dice.shuffled(requests):
    blob = b"\0\0\0\x0bssh-ed25519\0\0\0\x20" + dice.randbytes(32)
    write(f"pending/{name}.pub", f"ssh-ed25519 {base64.b64encode(blob).decode()} {name}\n")
    serial, start = dice.randrange(1000, 99_999), dice.moment().date()
    end = date(2120, dice.randint(1, 12), 1)
    rows.append(
        [name, kind, serial, " ".join(principals), start, end - timedelta(1), command, source]
    )
    expected[name] = {
        "Type": [
            f"ssh-ed25519-cert-v01@openssh.com {'host' if kind == 'server' else 'user'} certificate"
        ],
        "Public key": [f"ED25519-CERT {fingerprint(f'pending/{name}')}"],
        "Signing CA": [
            f"ED25519 {fingerprint(host_ca if kind == 'server' else user_ca)} (using ssh-ed25519)"
        ],
        "Key ID": [f'"{name}"'],
        "Serial": [str(serial)],
        "Valid": [f"from {start}T00:00:00 to {end}T00:00:00"],
        "Principals": sorted(principals),
        "Critical Options": [f"force-command {command}", f"source-address {source}"]
        if command
        else [],
        "Extensions": ["permit-port-forwarding", "permit-pty"] if kind == "person" else [],
    }

with open("requests.csv", "w") as file:
    header = ["name", "kind", "serial", "principals", "first_day", "last_day", "command", "source"]
    csv.writer(file, lineterminator="\n").writerows([header, *rows])
remember(certificates=expected)
add_user("dev")
sh("mkdir issued; chown -R dev: .")
