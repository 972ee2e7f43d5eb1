from pytest_unixbench.kit import Dice, add_user, remember, sh, write

dice = Dice()
add_user("dev")
logins = dice.logins(18)
owner, blocked, visitor, lister, writer, named, veteran, intern, clerk, auditor, *rest = logins
members = {
    "employees": logins,
    "finance": [blocked, writer, named, veteran, intern, clerk],
    "payroll": [blocked, writer, intern, clerk],
    "auditors": [auditor],
    "interns": [intern],
}
for login in rest:
    for group in dice.sample(["finance", "payroll", "auditors", "interns"], dice.randint(1, 2)):
        members[group].append(login)

# Written directly, since so many calls of useradd are slow.
gids = {group: 3000 + number for number, group in enumerate(members)}
with open("/etc/group", "a") as groups, open("/etc/passwd", "a") as passwd:
    for group, gid in gids.items():
        groups.write(f"{group}:x:{gid}:{','.join(sorted(members[group]))}\n")
    for uid, login in enumerate(sorted(logins), 2000):
        primary = gids["payroll" if login == veteran else "employees"]
        passwd.write(f"{login}:x:{uid}:{primary}::/home/{login}:/bin/bash\n")

rows = "".join(f"{login},{dice.randrange(40, 90)}000\n" for login in sorted(logins))
path = write(
    "/workspace/share/finance/payroll/salaries.csv", rows, mode=0o640, owner=f"{owner}:payroll"
)
sh(f"""
    cd share
    chgrp finance finance
    chmod 750 finance
    setfacl -m u:dev:rx,g:auditors:x,u:{blocked}:-,u:{visitor}:x,u:{lister}:r finance
    setfacl -m g:interns:rx,m::r finance/payroll
    setfacl -m g:auditors:r,u:{named}:r,u:{visitor}:r,u:{lister}:r,u:{writer}:w {path}
""")
# The kernel has the last word.
remember(readers=[login for login in logins if sh(f"cat {path} || true", user=login)])
