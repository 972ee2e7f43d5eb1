from pytest_unixbench.kit import Dice, private, sh, write

dice = Dice()
values = {
    "FILES": dice.choice(["files", "manifests", "names"]),
    "PIECES": dice.choice(["blobs", "chunks", "pieces"]),
}
for name in ("reader.py", "vault.py"):
    write(name, private(name, **values))
sh("chown -R dev: .")
