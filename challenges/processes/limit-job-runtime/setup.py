from pytest_unixbench.kit import Dice, add_user, sh, write

dice = Dice()
add_user("ops")
names = [f"{dice.choice(['sync', 'export', 'index'])}-{word}" for word in dice.words(4)]
for name in names:
    write(f"jobs/{name}.conf", f"directory=/var/tmp\nmask={dice.choice(['022', '027', '077'])}\n")
write("log/jobs.log", "".join(f"{name} started\n" for name in dice.choices(names, k=12)))
sh("chown -R ops: .")
