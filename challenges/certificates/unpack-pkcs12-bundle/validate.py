import re

from pytest_unixbench.kit import unchanged


def blocks(path):
    """The label and base64 text of each PEM block."""
    assert path.is_file(), f"{path.name} is missing"
    found = re.findall(r"-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \1-----", path.read_text(), re.S)
    return [(label, "".join(body.split())) for label, body in found]


def test_key(after, facts):
    expected = [("PRIVATE KEY", facts["broker.key"])]
    assert blocks(after / "broker.key") == expected, "broker.key is not just the unencrypted key"
    mode = (after / "broker.key").stat().st_mode & 0o777
    assert mode == 0o600, f"broker.key has mode {mode:o}, not 600"


def test_certificates(after, facts):
    for name in ("broker.crt", "ca.crt"):
        expected = [("CERTIFICATE", facts[name])]
        assert blocks(after / name) == expected, f"{name} is not just the certificate asked for"


def test_the_bundle_is_kept(before, after):
    unchanged(before, after, "broker.pfx")
