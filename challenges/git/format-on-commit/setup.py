from pytest_unixbench.kit import Dice, Repo, private, sh, write

dice = Dice()
write("/usr/local/bin/tidy-conf", private("tidy-conf"), mode=0o755)
site = Repo("site")
for host in dice.hosts(4):
    settings = "".join(f"{key}={dice.randrange(100)}\n" for key in dice.words(4))
    site.commit(f"Add {host}", {f"hosts/{host}.conf": f"[{dice.word()}]\n{settings}"})
sh("chown -R dev: site")
