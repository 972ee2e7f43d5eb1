import os
import ssl
import tempfile
from pathlib import Path

from pytest_unixbench.kit import Dice, private, remember, sh, write

dice = Dice()
inbox = Path("inbox").absolute()
vendor = dice.word().title()
ED25519_HEADER = bytes.fromhex("302e020100300506032b657004220420")


def new_key(common_name):
    """Makes a key and its request. Drawn from the seed, so that certificates repeat."""
    key = dice.token(6)
    write(f"{key}.key", ED25519_HEADER + dice.randbytes(32))
    sh(f"openssl req -new -key {key}.key -subj '/CN={common_name}' -out {key}.csr")
    return key


def issue(key, issuer_key, issuer=None, kind="authority", until=2120):
    path = f"{dice.token(6)}.pem"
    write("index")
    write("serial", f"1{dice.token(15)}\n")
    signer = f"-cert {issuer}" if issuer else "-selfsign"
    sh(
        f"openssl ca -batch -notext -config ca.cnf -extensions {kind} -in {key}.csr -out {path} "
        f"-keyfile {issuer_key}.key {signer} -startdate 20200101000000Z -enddate {until}0101000000Z"
    )
    return path


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    write("ca.cnf", private("ca.cnf"))
    root_key, other_root_key = new_key(f"{vendor} Root"), new_key(f"{vendor} Legacy Root")
    policy_key = new_key(f"{vendor} Policy CA")
    issuing_key, namesake_key = new_key(f"{vendor} Issuing CA"), new_key(f"{vendor} Issuing CA")
    server_key, lost_key = new_key("shop.example.com"), new_key("shop.example.com")

    root, other_root = issue(root_key, root_key), issue(other_root_key, other_root_key)
    policy = issue(policy_key, root_key, root)
    issuing = issue(issuing_key, policy_key, policy)
    server = issue(server_key, issuing_key, issuing, "server")
    look_alikes = [
        issue(policy_key, other_root_key, other_root),
        issue(issuing_key, policy_key, policy, until=2021),
        issue(namesake_key, policy_key, policy),
        issue(server_key, issuing_key, issuing, "server", until=2021),
        issue(lost_key, issuing_key, issuing, "server"),
    ]

    # One intermediate is second in a PKCS#7 bundle, and the other is in DER.
    bundled, binary = dice.shuffled([policy, issuing])
    for path in [server, binary, *look_alikes]:
        text = Path(path).read_text()
        as_der = path == binary or dice.random() < 0.3
        write(inbox / f"{dice.token(6)}.cer", ssl.PEM_cert_to_DER_cert(text) if as_der else text)
    sh(f"""
        openssl crl2pkcs7 -nocrl -certfile {other_root} -certfile {bundled} -out {inbox}/{dice.token(6)}.p7b
        openssl pkey -in {server_key}.key -out /workspace/server.key
        cp {root} /workspace/root.crt
        touch -d 2024-03-01 {inbox}/*
    """)
    chain = [Path(path).read_text() for path in (server, issuing, policy)]
    remember(chain=["".join(text.splitlines()[1:-1]) for text in chain])
