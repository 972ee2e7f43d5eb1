import tempfile
from pathlib import Path

from pytest_unixbench.kit import Dice, add_user, remember, sh, write

dice = Dice()
first, second = (f"{name} <{name.split()[1].lower()}@example.com>" for name in dice.people(2))
faults = ["altered", "impostor", "revoked", "signs other text", "unsigned"]
kinds = dice.shuffled(
    [*faults, "good", "good", "subkey", dice.choice(["good", "subkey", "altered"])]
)
files = {f"{word}.run": kind for word, kind in zip(dice.words(len(kinds)), kinds, strict=True)}
Path("keys").mkdir()

with tempfile.TemporaryDirectory() as home:

    def gpg(arguments, input=""):
        options = f"--homedir {home} --batch --passphrase '' --faked-system-time 20240301T000000!"
        return sh(f"gpg {options} {arguments}", input=input)

    def create(arguments):
        """Gives the new key's fingerprint."""
        status = gpg(f"--yes --status-fd 1 {arguments} ed25519 sign never")
        return status.partition("KEY_CREATED")[2].split()[1]

    good, impostor, revoked = (create(f"--quick-gen-key '{who}'") for who in (first, first, second))
    subkey = create(f"--quick-add-key {good}")
    signers = {"impostor": impostor, "revoked": revoked, "subkey": subkey}
    for name, kind in files.items():
        script = f"#!/bin/sh\n# Installer build {dice.token()}\n"
        path = write(f"downloads/{name}", script)
        sign = f"--armor --local-user {signers.get(kind, good)}! --output {path}.asc"
        if kind == "signs other text":
            gpg(f"{sign} --sign", input="The next release is due in spring.\n")
        elif kind != "unsigned":
            gpg(f"{sign} --detach-sign {path}")
        if kind == "altered":
            write(path, f"#!/bin/sh\n# Installer build {dice.token()}\n")

    for key in (good, impostor, revoked):
        gpg(f"--armor --output keys/{dice.token(6)}.asc --export {key}")
    revocation = Path(home, f"openpgp-revocs.d/{revoked}.rev").read_text()
    gpg("--import", input=revocation.replace(":-----BEGIN", "-----BEGIN"))
    gpg(f"--armor --output keys/{dice.token(6)}.asc --export {revoked}")
    sh(f"gpgconf --homedir {home} --kill all")

write("TRUSTED.txt", f"{good} {first}\n{revoked} {second}\n")
remember(rejected=[name for name, kind in files.items() if kind in faults])
add_user("dev")
sh("touch -d 2024-03-01 downloads/* keys/*; chown -R dev: .")
