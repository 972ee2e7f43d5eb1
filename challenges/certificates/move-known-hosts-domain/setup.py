import base64
import hmac

from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
LABELS = ["web", "web1", "db", "db.eu", "a.b"]
PORTS = [22, 2222, 2200, 830]


def spelled(host, port):
    return host if port == 22 else f"[{host}]:{port}"


def hashed(name):
    salt = dice.randbytes(20)
    parts = salt, hmac.digest(salt, name.encode(), "sha1")
    return "|1|" + "|".join(base64.b64encode(part).decode() for part in parts)


def entry(hosts, tidy):
    key = base64.b64encode(b"\0\0\0\x0bssh-ed25519\0\0\0 " + dice.randbytes(32)).decode()
    marker = dice.choice(["", "", "", "@cert-authority ", "@revoked "])
    if tidy:
        return f"{marker}{hosts} ssh-ed25519 {key}"
    indent, gap = dice.choice(["", "", "  ", "\t"]), dice.choice([" ", " ", "\t", "  "])
    return f"{indent}{marker}{hosts}{gap}ssh-ed25519 {key}" + dice.choice(
        ["", "", " rack 4, #2", " caf\udce9"]
    )


def blurred(name):
    """A pattern that matches the name, with wildcards that pay no heed to dots or brackets."""
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(name))
        wildcard, length = dice.choice([("?", 1), ("*", 0), ("*", 3), ("*", 9), ("*", 30)])
        name = name[:at] + wildcard + name[at + length :]
    return name


def case(old, new, tidy=False):
    secret = dice.words(3)
    inventory = [
        (f"{label}.{domain}", dice.choice(PORTS)) for label in LABELS[:3] for domain in (old, new)
    ]
    hidden = [
        (f"vault-{secret[0]}.{old}", 22),
        (f"vault-{secret[1]}.{old}", 2222),
        (f"vault-{secret[2]}.{new}", 22),
    ]
    inventory += [*hidden, (old, 22)]
    domains = [
        old,
        new,
        f"x{old}",
        f"x{new}",
        f"{old}.example.net",
        f"{new}.{old}",
        f"{old}.{new}",
        f"{old}.{old}",
        "example.net",
    ]
    hosts = [
        prefix + domain for domain in domains for prefix in ["", *(f"{label}." for label in LABELS)]
    ]
    names = [spelled(host, port) for host in [*hosts, "192.0.2.7", "web"] for port in PORTS]
    patterns = [
        f"web.{old},192.0.2.7",
        f"[db.{old}]:2222",
        f"*.{old},!db.{old}",
        f"web1.{new}",
        "git.example.net",
    ]
    patterns += [hashed(spelled(*item)) for item in [*hidden, ("db.example.net", 22)]]
    if not tidy:
        patterns += [hashed(spelled(*item)) for item in inventory * 2]
        patterns += [
            "*",
            f"*,!*.{old}",
            f"*,!*.{new}",
            f"*{old}",
            f"[*.{old}]:*,![db*]:22??",
            "web*",
            "*:2222",
            "*.example.*,!*eu*",
        ]
        patterns += [
            f"WEB.{old.upper()},web",
            f"web.x{old},db.{old}.example.net",
            f"web.{old},web.{new}",
            f"[web.{old}]:22",
            f"*.{old}*",
            "?" * len(f"db.{old}"),
        ]
        inside = [name for name in names if name.partition("]")[0].endswith((old, new))]
        for _ in range(40):
            wanted = [blurred(dice.choice(inside)) for _ in range(dice.randint(1, 2))]
            barred = ["!" + blurred(dice.choice(inside)) for _ in range(dice.choice([0, 1, 1]))]
            patterns.append(",".join(dice.shuffled(wanted + barred)))
    lines = [entry(pattern, tidy) for pattern in patterns]
    lines += [f"# {dice.word()} rack", "#" + entry(f"db.{old}", tidy=True), ""]
    return {
        "old": old,
        "new": new,
        "known_hosts": base64.b64encode(
            "\n".join(dice.shuffled(lines)).encode(errors="surrogateescape")
        ).decode(),
        "inventory": "".join(f"{host} {port}\n" for host, port in inventory),
        "names": names + [spelled(*item) for item in inventory],
        "secrets": [host.partition(".")[0] for host, _ in hidden],
    }


first, second, third = dice.words(3)
cases = [
    case(f"{first}.example.com", f"{second}.example.com", tidy=True),
    case(f"{first}.example.com", f"{third}.example.org"),
    case(f"lab.{second}.test", f"biolab.{second}.test"),
]
example = cases[0]
write("example/known_hosts", base64.b64decode(example["known_hosts"]) + b"\n")
write("example/inventory", example["inventory"])
write("example/move.txt", f"{example['old']} {example['new']}\n")
sh("chown -R dev: example")
remember(cases=cases)
