from pathlib import Path

from pytest_unixbench.kit import Dice, remember, sh

dice = Dice()
bare, bare_ssh, locked, locked_ssh = dice.words(4)
Path("samples").mkdir()
sh(f"""
    cd samples
    openssl genpkey -algorithm ed25519 -out {bare}.pem
    openssl genpkey -algorithm ed25519 -aes128 -pass pass:{dice.token()} -out {locked}.pem
    ssh-keygen -qt ed25519 -N '' -C dev -f {bare_ssh}
    ssh-keygen -qt ed25519 -N {dice.token()} -a 1 -C dev -f {locked_ssh}
    chown -R dev: .
""")
remember(exposed=[f"{bare}.pem", bare_ssh])
