import re

from pytest_unixbench.kit import same, unchanged


def openssl(sandbox, arguments):
    ran = sandbox.run(f"openssl {arguments}", cwd="/workspace/tls")
    assert ran.exit_code == 0, f"`openssl {arguments}` failed: {ran.stderr:.200}"
    return ran


def test_the_key_is_new_and_private(after, sandbox, facts):
    key = after / "tls/next.key"
    assert b"PRIVATE KEY-----" in key.read_bytes(), "next.key is not a PEM private key"
    assert key.stat().st_mode & 0o777 == 0o600, "next.key does not have mode 600"
    assert "ENCRYPTED" not in key.read_text(), "next.key is encrypted"
    public = openssl(sandbox, "pkey -in next.key -pubout -text_pub").stdout
    assert "prime256v1" in public, "next.key is not a P-256 key"
    assert facts["old_key"] not in public, "next.key is the old key"
    requested = openssl(sandbox, "req -in next.csr -noout -pubkey").stdout
    assert requested in public, "the request is not for next.key"


def test_the_request_is_signed_and_has_the_subject(after, sandbox, facts):
    assert b"REQUEST-----" in (after / "tls/next.csr").read_bytes(), "next.csr is not in PEM"
    ran = openssl(sandbox, "req -in next.csr -noout -verify -subject -nameopt RFC2253,-esc_msb")
    assert "verify OK" in ran.output, "the request's signature does not verify"
    subject = re.search(r"subject=.*", ran.stdout)[0]
    assert subject == facts["subject"], f"the request has {subject}, not {facts['subject']}"


def test_names(sandbox, facts):
    text = openssl(sandbox, "req -in next.csr -noout -text").stdout
    found = re.search(r"Subject Alternative Name:.*\n\s*(.*)", text)
    assert found, "the request asks for no subject alternative names"
    names = set(found[1].replace("IP Address:", "IP:").split(", "))
    same(sorted(names), facts["names"], "the request's list of names")


def test_the_current_files_are_unchanged(before, after):
    unchanged(before, after, "tls/site.key", "tls/site.crt")
