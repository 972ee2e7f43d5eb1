from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
people = one, two, three, settled = dice.logins(4)
team = dice.word()
local = dict(zip(people, dice.sample(range(1001, 1020), 4), strict=True))
# Two people have each other's numbers.
server = {
    one: local[two],
    two: local[one],
    three: dice.randint(2000, 2999),
    settled: local[settled],
}
ids = {name: (uid, uid + 1000 * (name == three)) for name, uid in server.items()}
rows = [f"{name},{uid},{gid}\n" for name, (uid, gid) in sorted(ids.items())]
write("server-ids.csv", "name,uid,gid\n" + "".join(rows))

sh(f"groupadd -g 1500 {team}")
for name, uid in local.items():
    sh(f"useradd -m -s /bin/bash -u {uid} -U -G {team} {name}")
    write(f"/srv/{team}/{name} notes.txt", dice.text(3), owner=name, mode=0o640)
write(f"/home/{one}/from-{two}.txt", dice.text(2), owner=two)
write(f"/srv/{team}/plan.txt", dice.text(3), owner=f"{two}:{team}", mode=0o664)
write(f"/srv/{team}/submit", "#!/bin/sh\necho submitted\n", owner=three, mode=0o2755)
write("/srv/payroll/rates.csv", dice.text(3), owner=settled, mode=0o600)
sh(f"""
    ln -s plan.txt /srv/{team}/latest; chown -h {one}: /srv/{team}/latest
    setfacl -m u:{one}:r /srv/payroll/rates.csv
    setfacl -dm g:{three}:rx /srv/payroll
""")
remember(ids=ids, inventory=sh(private("inventory.sh", PEOPLE=" ".join(people))).splitlines())
