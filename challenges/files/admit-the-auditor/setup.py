import json
from pathlib import Path

from pytest_unixbench.kit import Dice, add_user, private, remember, sh, write

dice = Dice()
clerk, chief, temp, manager, engineer = people = dice.logins(5)
add_user(clerk, "staff-all", "finance")
add_user(chief, "staff-all", "finance", "payroll")
for name in (temp, manager, engineer):
    add_user(name, "staff-all")
add_user("auditor")

# By account: its umask, the folder where it builds a run, and the folder where the run ends up.
jobs = {
    "ledgerbot": (dice.choice(["027", "022"]), "ledger", "ledger"),
    "bankbot": ("077", ".incoming", "statements"),
    "paybot": ("007", "payroll", "payroll"),
}
schedule = ""
for minute, (name, (umask, build, final)) in enumerate(jobs.items(), 10):
    add_user(name, "staff-all", "finance")
    script = (
        f"""#!/bin/sh -e
umask {umask}
cd /workspace/company/finance
run=run-$(($(ls {final} | grep '^run-' | wc -l) + 1))
mkdir {build}/$run
printf 'account,amount\\n' > {build}/$run/export.csv
"""
        + f"mv {build}/$run {final}/\n" * (build != final)
    )
    write(f"jobs/{name}", script, mode=0o755)
    schedule += f"{minute} 2 * * * {name} /workspace/jobs/{name}\n"
write("/etc/cron.d/finance", schedule)
sh("usermod -aG payroll paybot")


def folder(path, group, mode, acl=""):
    sh(f"install -d -o {chief} -g {group} company/{path}; chmod 0{mode} company/{path}")
    if acl:
        sh(f"setfacl -m {acl} company/{path}")


words = iter(dice.words(60))


def document(where, group, mode, acl="", suffix="csv"):
    path = write(f"company/{where}/{next(words)} {dice.randint(10, 99)}.{suffix}", dice.text(3))
    # The mode comes last, as when someone tightens a file that was once shared.
    sh(f"chown {chief}:{group} '{path}'; setfacl -b '{path}'")
    sh(f"chmod 660 '{path}'" + f"; setfacl -m {acl} '{path}'" * bool(acl))
    path.chmod(mode)
    return path


folder("", "staff-all", "0750")
for name in ("people", "engineering"):
    folder(name, "staff-all", "2775")
    document(name, "staff-all", 0o664)
document("", "staff-all", 0o644, suffix="txt")
salaries = document("people", "payroll", 0o640)
for name in ("", "ledger", "statements", ".incoming", "budgets", "contracts", "tools"):
    folder(f"finance/{name}", "finance", "2775")
folder("finance/expenses", "staff-all", "3777")
folder("finance/payroll", "payroll", "2770", f"u:{manager}:rx,d:u:{manager}:rwx,d:g::rwx,d:m::r")
sh("setfacl -m d:m::rx company/finance/payroll")
folder("finance/closed", "finance", "2770", f"u:{temp}:rwx")
sh("chmod g-rwx company/finance/closed")
for where in ("budgets", "contracts", "closed", "expenses"):
    for mode in dice.sample([0o600, 0o640, 0o660, 0o644, 0o664], 3):
        document(f"finance/{where}", "finance", mode)
for mode in (0o640, 0o600, 0o660, 0o604, 0o644):
    shared = f"u:{dice.choice([temp, engineer])}:rw,g:payroll:rw"
    document(f"finance/{dice.choice(['budgets', 'contracts'])}", "finance", mode, shared)
document("finance/budgets", "finance", 0o604)
document("finance/contracts", "finance", 0o664, f"u:{temp}:-")
document("finance/tools", "finance", 0o750, suffix="sh")
document("finance/tools", "finance", 0o740, f"u:{engineer}:rwx", suffix="sh")
Path("company/finance/budgets/salaries.csv").symlink_to(salaries.absolute())
for name in jobs:
    sh(f"jobs/{name}", user=name)

others = [*people, *jobs, "nobody"]
access = sh(f"python3 - auditor {' '.join(others)}", input=private("access.py"))
remember(access=json.loads(access), others=others)
