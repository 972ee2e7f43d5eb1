from pytest_unixbench.kit import Dice, sh, write

dice = Dice()
project = dice.word()
names = [f"{project}/{word}.txt" for word in dice.words(5)]
for name in names:
    write(f"/tmp/source/{name}", dice.text(6))
for login in dice.logins(2):
    sh(f"""mkdir -p builds/{login}
        tar -C /tmp/source --owner={login}:{dice.randrange(1000, 2000)} --mtime=@{dice.moment().timestamp():.0f} \\
            -c {" ".join(dice.shuffled(names))} | gzip -n > builds/{login}/{project}.tar.gz""")
sh("rm -r /tmp/source; chown -R dev: builds")
