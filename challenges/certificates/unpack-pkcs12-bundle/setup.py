import tempfile
from pathlib import Path

from pytest_unixbench.kit import Dice, add_user, remember, sh, write

dice = Dice()
write("password.txt", f"{dice.word()}${dice.token(8)} {dice.word()}\n")
with tempfile.TemporaryDirectory() as scratch:
    sh(f"""
        cd {scratch}
        new='openssl req -x509 -newkey ed25519 -noenc -days 36500'
        $new -subj '/CN=Example Internal CA' -keyout ca.key -out ca.crt
        $new -subj /CN={dice.word()}.example.com -keyout broker.key -out broker.crt \\
            -CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE
        openssl pkcs12 -export -inkey broker.key -in broker.crt -certfile ca.crt \\
            -passout file:/workspace/password.txt -out /workspace/broker.pfx
    """)
    for name in ("broker.key", "broker.crt", "ca.crt"):
        remember(**{name: "".join(Path(scratch, name).read_text().splitlines()[1:-1])})
add_user("dev")
sh("chown dev: broker.pfx password.txt")
