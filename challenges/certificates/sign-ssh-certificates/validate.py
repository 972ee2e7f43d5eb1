import re

from pytest_unixbench.kit import tree, unchanged


def describe(sandbox, path):
    """The values under each heading of `ssh-keygen -L`, which also checks the signature."""
    ran = sandbox.run(["ssh-keygen", "-Lf", f"/workspace/{path}"], env={"TZ": "UTC"})
    assert ran.exit_code == 0, f"{path} is missing, or not a sound certificate"
    fields = {}
    for heading, text in re.findall(r"(?m)^ {8}(\w[\w ]*):(.*(?:\n {16}.*)*)", ran.stdout):
        values = {line.strip() for line in text.splitlines()} - {"", "(none)"}
        fields[heading] = sorted(values)
    return fields


def test_certificates(sandbox, facts):
    for name, expected in facts["certificates"].items():
        found = describe(sandbox, f"issued/{name}-cert.pub")
        for field, values in expected.items():
            assert found.get(field) == values, (
                f"{name} has {field} {found.get(field)}, not {values}"
            )


def test_the_keys_are_unchanged(before, after):
    for folder in ("ca", "pending"):
        unchanged(before, after, *(f"{folder}/{name}" for name in tree(before / folder)))
