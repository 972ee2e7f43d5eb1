from pytest_unixbench.kit import Dice, Repo, sh

dice = Dice()
project = dice.word()
source = Repo("/tmp/source")
source.commit("Start", {".gitignore": "build/\n*.o\n"})
for name in dice.words(4):
    source.commit(f"Add {name}", {f"src/{name}.txt": dice.text(5)})
source.run(f"""
    git clone -q --bare . /workspace/server/{project}.git
    git clone -q /workspace/server/{project}.git /workspace/example
""")
sh("rm -rf /tmp/source; chown -R dev: /workspace")
