from pathlib import Path

from pytest_unixbench.kit import Dice, plant, same, tree


def scan(sandbox, files):
    folder = plant(sandbox, files, user="dev")
    ran = sandbox.run(f"/workspace/keyscan {folder}", user="dev", timeout=100)
    same(tree(sandbox.snapshot(folder)), files, "the scanned folder had to stay as it was, but")
    return {line.removeprefix("./") for line in ran.stdout.splitlines() if line}


def hidden_files(sandbox, dice):
    script = (Path(__file__).parent / "private/make-files.sh").read_text()
    made = sandbox.run(script, user="root", cwd="/", env={"PASSPHRASE": dice.token()}, timeout=100)
    if made.exit_code:
        raise RuntimeError(f"the test files could not be made: {made.stderr[-500:]}")
    return tree(sandbox.snapshot(made.stdout.split()[-1]))


def test_reports_exactly_the_exposed_files(sandbox, before, facts, seed):
    same(scan(sandbox, tree(before / "samples")), facts["exposed"], "the report on the samples")

    dice = Dice(seed)
    files = hidden_files(sandbox, dice)
    kinds = {
        dice.choice(["", ".ssh/", "old keys/2019/"])
        + word
        + dice.choice(["", ".pem", ".txt"]): kind
        for word, kind in zip(dice.words(len(files)), sorted(files), strict=True)
    }
    reported = scan(sandbox, {name: files[kind] for name, kind in kinds.items()})
    exposed = {name for name, kind in kinds.items() if kind.startswith("exposed/")}
    missed = sorted(Path(kinds[name]).name for name in exposed - reported)
    assert not missed, f"keyscan missed unprotected keys of these kinds: {', '.join(missed)}"
    harmless = sorted(Path(kinds.get(name, name)).name for name in reported - exposed)
    assert not harmless, f"keyscan reported files that expose no key: {', '.join(harmless)}"
