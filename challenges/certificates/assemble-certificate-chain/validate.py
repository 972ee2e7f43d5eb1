import re

from pytest_unixbench.kit import unchanged

ROLES = [
    "the valid certificate for server.key",
    "the valid intermediate that signed the server's certificate",
    "the intermediate that root.crt signed",
]


def blocks(path):
    """The label and base64 text of each PEM block."""
    assert path.is_file(), f"{path.name} is missing"
    found = re.findall(r"-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \1-----", path.read_text(), re.S)
    return [(label, "".join(body.split())) for label, body in found]


def test_chain(after, facts):
    found = blocks(after / "fullchain.pem")
    assert len(found) == 3, f"fullchain.pem has {len(found)} PEM blocks, but the chain has 3"
    for place, (role, body) in enumerate(zip(ROLES, facts["chain"], strict=True)):
        assert found[place] == ("CERTIFICATE", body), f"block {place + 1} is not {role}"


def test_the_rest_is_unchanged(before, after):
    inbox = [f"inbox/{path.name}" for path in (before / "inbox").iterdir()]
    unchanged(before, after, "server.key", "root.crt", *inbox)
