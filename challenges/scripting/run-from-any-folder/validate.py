from pytest_unixbench.kit import Dice, plant, unchanged

INSTALL = """set -e
cp -a /workspace/letters 'office tools/'
mv template 'office tools/letters/template.txt'
mkdir bin
ln -s '../office tools/letters/letter.sh' bin/letter
ln -s "$PWD/bin/letter" desk/shortcut
"""
CALLS = {
    "by its path": "'../office tools/letters/letter.sh' 'my names'",
    "through a link on the PATH": 'PATH="$PWD/../bin:$PATH" letter "my names"',
    "through a link to a link": "./shortcut 'my names'",
    "from its own folder": "cd '../office tools/letters' && ./letter.sh '../../desk/my names'",
}


def test_a_copy_works_however_it_is_called(sandbox, seed):
    dice = Dice(seed)
    names, parcel = dice.people(2), dice.token(6)
    files = {
        "template": f"Hello @NAME@, parcel {parcel} is here.\n",
        "office tools/README": "",
        "desk/my names": "\n".join(names) + "\n",
        "desk/template.txt": "An unrelated template\n",
    }
    folder = plant(sandbox, files)
    assert sandbox.run(INSTALL, cwd=folder).exit_code == 0, "letters/ could not be copied"
    expected = [f"Hello {name}, parcel {parcel} is here." for name in names]
    for how, command in CALLS.items():
        ran = sandbox.run(command, cwd=f"{folder}/desk")
        assert ran.stdout.splitlines() == expected, f"called {how}, it printed {ran.output!r:.200}"
        assert ran.exit_code == 0, f"called {how}, it exited with {ran.exit_code}"


def test_the_template_is_unchanged(before, after):
    unchanged(before, after, "letters/template.txt")
