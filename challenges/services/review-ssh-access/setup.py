import base64
import tempfile
from pathlib import Path

from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
me, *logins = dice.logins(20)
role, net = dice.choice(["deploy", "oncall", "release"]), f"10.{dice.randint(8, 200)}"
ip = f"{net}.{dice.randint(1, 200)}.{dice.randint(2, 250)}"
SSHD_CONFIG = """Include /etc/ssh/sshd_config.d/*.conf

PasswordAuthentication no
KbdInteractiveAuthentication no
UsePAM yes
Subsystem sftp /usr/lib/openssh/sftp-server

"""


def strings(*parts):
    return b"".join(len(part).to_bytes(4, "big") + part for part in parts)


def public_line(point, comment):
    return f"ssh-ed25519 {base64.b64encode(strings(b'ssh-ed25519', point)).decode()} {comment}"


def make_key(path, comment):
    """ssh-keygen takes no seed, so OpenSSL derives the key and it is packed here."""
    secret = dice.randbytes(32)
    der = bytes.fromhex("302e020100300506032b657004220420") + secret
    point = base64.b64decode(sh("openssl pkey -inform DER -pubout", input=der).split("\n")[1])[-32:]
    hidden = bytes(8) + strings(b"ssh-ed25519", point, secret + point, b"") + bytes(range(1, 6))
    head = b"openssh-key-v1\0" + strings(b"none", b"none", b"") + (1).to_bytes(4, "big")
    body = base64.encodebytes(head + strings(strings(b"ssh-ed25519", point), hidden)).decode()
    kind = "OPENSSH PRIVATE KEY"
    write(path, f"-----BEGIN {kind}-----\n{body}-----END {kind}-----\n", mode=0o600)
    return public_line(point, comment)


def make_host(host, changes):
    """Gives the name of the account that the changes are about."""
    user, colleague = dice.sample(logins, 2)
    uid = dice.randint(1001, 1900)
    names = {"me": me, "role": role, "o": colleague}
    account = {"name": user, "uid": uid, "shell": "/bin/bash", "password": "$y$j9T$REDACTED"}
    account |= {"expires": "", "members": ""}
    account |= dict(text.format(**names).split("=") for part, text in changes if part == "set")
    user, home = account["name"], f"/home/{account['name']}"
    other = public_line(dice.randbytes(32), f"{me}@laptop")
    names |= {"u": user, "uid": uid, "home": home, "net": net, "ip": ip}
    names |= {"key": public_line(stolen, dice.choice([f"{me}@laptop", "backup", user]))}
    names |= {"ca": authority, "other": other}
    files = {
        "/etc/passwd": "root:x:0:0:root:/root:/bin/bash\n"
        "sshd:x:100:65534::/run/sshd:/usr/sbin/nologin\n"
        f"{user}:x:{account['uid']}:{uid}::{home}:{account['shell']}\n"
        f"{colleague}:x:{uid + 1}:{uid + 1}::/home/{colleague}:/bin/bash",
        "/etc/group": f"root:x:0:\nstaff:x:50:{colleague},{user}\nnogroup:x:65534:\n"
        f"{user}:x:{uid}:{account['members']}\n{colleague}:x:{uid + 1}:",
        "/etc/shadow": "root:*:19700:0:99999:7:::\nsshd:!:19700::::::\n"
        f"{user}:{account['password']}:19700:0:99999:7::{account['expires']}:\n"
        f"{colleague}:$y$j9T$REDACTED:19700:0:99999:7:::",
        "/etc/ssh/sshd_config": SSHD_CONFIG,
        "/etc/ssh/ca.pub": authority,
        f"{home}/.ssh/authorized_keys": names["key"],
        f"/home/{colleague}/.ssh/authorized_keys": public_line(dice.randbytes(32), colleague),
    }
    modes = []
    for part, template in changes:
        text = template.format(**names).replace("~", "\n")
        if part == "conf":
            files["/etc/ssh/sshd_config"] += text
        elif part == "keys":
            files[f"{home}/.ssh/authorized_keys"] = text
        elif part == "mode":
            modes.append(text.split())
        elif part != "set":
            files[str(Path("/etc/ssh/sshd_config.d", part.format(**names)))] = text

    listing = {}
    for path, text in (
        files | dict.fromkeys(["/bin/sh", "/bin/bash", "/usr/sbin/nologin"])
    ).items():
        if text:
            write(f"fleet/{host}{path}", text.rstrip() + "\n")
        for step in [Path(path), *Path(path).parents]:
            owner = step.parts[2] if step.match("/home/*") or ".ssh" in step.parts else "root"
            mode = {".ssh": "700", "shadow": "600"}.get(
                step.name, "644" if text and step == Path(path) else "755"
            )
            listing[str(step)] = [mode, f"{owner}:{owner}"]
    for path, *values in modes:
        listing[path][: len(values)] = values
    if account["uid"] == "0":
        for entry in listing.values():
            entry[1] = entry[1].replace(f"{user}:", "root:")
    lines = [f"{mode:>4} {owner:16} {path}\n" for path, (mode, owner) in sorted(listing.items())]
    write(f"fleet/{host}/listing.txt", "".join(lines))
    return user


with tempfile.TemporaryDirectory() as keys:
    authority, key = make_key(f"{keys}/ca", "user-ca"), make_key(f"{keys}/stolen", f"{me}@laptop")
    write("stolen.pub", key + "\n")
    sh(f"ssh-keygen -qs {keys}/ca -I {me} -n {me},{role} stolen.pub")
stolen = base64.b64decode(key.split()[1])[-32:]
write("address.txt", ip + "\n")

kinds = [line.split(" | ") for line in private("hosts.txt").splitlines() if line[:1].isalpha()]
kinds = dice.sample(kinds, len(kinds) - 4)
exposed = []
for host, (verdict, *changes) in zip(dice.hosts(len(kinds)), kinds, strict=True):
    user = make_host(host, [change.split(": ", 1) for change in changes])
    if verdict == "yes":
        exposed.append(f"{user}@{host}")
remember(exposed=exposed)
