import hashlib
from pathlib import Path

from pytest_unixbench.kit import plant, tree


def test_every_history(before, after, sandbox, facts):
    files = tree(before / "released")
    files["new.deb"] = (after / "relay_2.0_all.deb").read_bytes()
    files["histories.sh"] = (Path(__file__).parent / "private/histories.sh").read_bytes()
    files["expected"] = "".join(
        f"./{name} {content}\n"
        if isinstance(content, str)
        else f"{hashlib.md5(content).hexdigest()}  ./{name}\n"
        for name, content in tree(before / "relay-2.0").items()
        if not name.startswith("DEBIAN/")
    )
    command = f"THEMES={facts['themes']} PLUGINS={facts['plugins']} bash histories.sh"
    ran = sandbox.run(command, cwd=plant(sandbox, files), timeout=280)
    assert ran.stdout.strip() == "sound", (
        ran.stdout.strip() or f"the trial broke off: {ran.stderr[-300:]}"
    )
