from pytest_unixbench.kit import Dice, Repo, sh

dice = Dice()
first, second = dice.logins(2)
source = Repo("/tmp/source")
for name in dice.words(4):
    source.commit(f"Add {name}", {f"{name}.txt": dice.text(5)})
source.run(f"""
    git clone -q --bare . /workspace/example/pool.git
    cd /workspace/example
    git clone -q --shared pool.git root/{first}/app
    git clone -q --shared --bare pool.git root/{second}/app.git
    git -C pool.git update-ref -d refs/heads/main
    echo {dice.token()} | git -C pool.git hash-object -w --stdin
""")
sh("rm -rf /tmp/source; chown -R dev: example")
