import gzip
from posixpath import dirname, relpath

from pytest_unixbench.kit import Dice, remember, write

dice = Dice()
FILE = "/srv/sales/rates/price list.csv"
people = dice.logins(8)
uids = {"root": 0, "reports": 990} | {
    login: 1001 + n for n, login in enumerate(dice.shuffled(people))
}
culprit, *others = people
CALLS = {"DELETE": (263, "rm"), "CREATE": (257, "cp"), "UNKNOWN": (263, "rm")}


def encoded(text):
    """auditd writes a string that holds a space or a control character in hex."""
    return text.encode().hex().upper() if " " in text or "\0" in text else f'"{text}"'


def event(login, action, path, cwd=None, account=None):
    """The records of one system call. With `cwd`, the path was given relative to it."""
    name = relpath(path, cwd) if cwd else path
    uid = uids[account or dice.choice([login, "root", "reports"])]
    number, program = CALLS[action]
    result = "no exit=-2" if action == "UNKNOWN" else f"yes exit={3 if action == 'CREATE' else 0}"
    command = [program, *["/var/backups/latest"] * (program == "cp"), name]
    return [
        (
            "SYSCALL",
            f'arch=c000003e syscall={number} success={result} a0=ffffff9c items=2 pid={dice.randint(2000, 60000)} auid={uids[login]} uid={uid} gid={uid} euid={uid} tty=pts{people.index(login)} comm="{program}" exe="/usr/bin/{program}" key="srv"',
        ),
        ("CWD", f"cwd={encoded(cwd or f'/home/{login}')}"),
        ("PATH", f"item=0 name={encoded((dirname(name) or '.') + '/')} nametype=PARENT"),
        ("PATH", f"item=1 name={encoded(name)} nametype={action}"),
        ("PROCTITLE", "proctitle=" + encoded("\0".join(command))),
    ]


def noise():
    folder = dice.choice(["/srv/sales", "/srv/sales/rates", "/srv/sales/archive/rates"])
    for word in dice.words(dice.randint(8, 20)):
        path = f"{folder}/{word}{dice.choice(['', ' list'])}-{dice.token(3)}.csv"
        yield event(
            dice.choice(people),
            dice.choice(["CREATE", "DELETE"]),
            path,
            dice.choice([None, folder]),
        )


deletion = event(
    culprit,
    "DELETE",
    FILE,
    dice.choice(["/srv/sales", "/srv/sales/archive", "/srv/sales/archive/rates"]),
    dice.choice(["root", "reports"]),
)
later = [
    event(others[2], "UNKNOWN", FILE),
    event(others[3], "DELETE", FILE + ".bak"),
    event(others[4], "DELETE", "/srv/sales/archive/rates/price list.csv", "/srv/sales/archive"),
]
story = [
    event(others[0], "DELETE", FILE),
    event(others[5], "CREATE", FILE),
    event(others[1], "DELETE", FILE, dirname(FILE)),
    event(others[6], "CREATE", FILE, dirname(FILE)),
    deletion,
    *dice.shuffled(later),
]

clock, serial, blocks = dice.moment().timestamp(), dice.randint(10_000, 80_000), []
for step in story:
    for records in [*noise(), step, *noise()]:
        clock += dice.uniform(1, 900)
        serial += dice.randint(1, 9)
        blocks.append(
            "".join(
                f"type={kind} msg=audit({clock:.3f}:{serial}): {rest}\n" for kind, rest in records
            )
        )
        if records is deletion:
            remember(login=culprit, serial=serial)

third = len(blocks) // 3
write("evidence/audit.log.2.gz", gzip.compress("".join(blocks[:third]).encode(), mtime=0))
write("evidence/audit.log.1", "".join(blocks[third:-third]))
write("evidence/audit.log", "".join(blocks[-third:]))
write(
    "evidence/passwd",
    "".join(
        f"{login}:x:{uid}:{uid}::{f'/home/{login}' if uid else '/root'}:/bin/bash\n"
        for login, uid in uids.items()
    ),
)
