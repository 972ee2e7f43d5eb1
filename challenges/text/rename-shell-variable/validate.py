"""In the samples, § stands for the variable, and ¤ for the same word where it must stay."""

from pathlib import Path

from pytest_unixbench.kit import Dice, plant

SAMPLES = Path(__file__).parent / "private" / "samples.txt"
HEAD = "#!/bin/bash\nshopt -s extglob\n"
SURROUNDINGS = [
    "main() {\n%s\n}",
    'result="$(\n%s\n)"',
    "case ¤ in\n*)\n%s\n;;\nesac",
    "while read -r §; do\n%s\ndone < <(echo ¤)",
    "cat <<REPORT\n¤ isn't $(\n%s\n) '$§'\nREPORT",
]
RUN = """for script in *.sh; do
    timeout 60 /workspace/rename-var "$OLD" "$NEW" < "$script" > "$script.out"
done"""


def render(template, variable, word):
    text = template.replace("§", variable).replace("¤", word)
    return text.encode().replace(b"<FF>", b"\xff").replace(b"<CR>", b"\r")


def test_the_variable_is_renamed_and_nothing_else(sandbox, seed):
    dice = Dice(seed)
    old, stem = dice.words(2)
    new = f"{stem}_{dice.word()}"
    samples = {}
    for sample in ("\n" + SAMPLES.read_text(encoding="utf-8")).split("\n== ")[1:]:
        what, code = sample.rstrip("\n").split("\n", 1)
        samples[what] = f"{HEAD}{code}\n{dice.choice(SURROUNDINGS) % code}\necho ¤ $§"
    cases = [(f"{number}.sh", *sample) for number, sample in enumerate(samples.items())]
    for batch in cases[:3], cases[3:]:
        scripts = {name: render(template, old, old) for name, _, template in batch}
        folder = plant(sandbox, scripts, user="dev")
        sandbox.run(RUN, user="dev", cwd=folder, env={"OLD": old, "NEW": new}, timeout=500)
        results = sandbox.snapshot(folder)
        for name, what, template in batch:
            found = (results / f"{name}.out").read_bytes().split(b"\n")
            expected = render(template, new, old).split(b"\n")
            for line, right in zip(found, expected, strict=False):
                assert line == right, f"in a script with {what}, it printed {line} for {right}"
            assert len(found) == len(expected), f"a script with {what} lost or gained lines"
