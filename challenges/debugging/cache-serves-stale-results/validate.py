import json
import re
from pathlib import Path

from pytest_unixbench.kit import plant, unchanged

PRIVATE = Path(__file__).parent / "private"
STEP = """@cached
def step(*args, **kwargs):
    print("RAN")
    return {}
if __name__ == "__main__":
    print("RESULT", step({}))
"""
UNUSED = "\nSPARE = {0}\ndef spare(): return {0}\nclass Spare:\n    n = {0}\n"
PROJECTS = [
    part.split("\n", 1) for part in (PRIVATE / "projects.txt").read_text().split("\n## ")[1:]
]


def render(text, *, tidied=False, edited=False):
    text = re.sub(r"<(.*?)\|(.*?)>", r"\2" if edited else r"\1", text + "\n")
    step = re.search(r"(?m)^\? (.*)\n(?:! (.*)\n)?", text)
    text = "from memo import cached\n" + text.replace(step[0], STEP.format(step[1], step[2] or ""))
    parts = ["main.py", *re.split(r"(?m)^-- (.*)\n", text)]
    files = dict(zip(parts[::2], parts[1::2], strict=True))
    for name, code in files.items():
        if tidied:
            code = code.replace(":\n", ":  # checked\n\n")
        files[name] = "# Tidied.\n\n" * tidied + UNUSED.format(7 + tidied) + code
    return files


def test_the_project_is_unchanged(before, after):
    unchanged(
        before, after, "pricing/report.py", "pricing/rules/tax.py", "pricing/rules/__init__.py"
    )


def test_unseen_projects(after, sandbox):
    files = {
        "tool/memo.py": (after / "pricing/memo.py").read_bytes(),
        "tool/trial.py": (PRIVATE / "trial.py").read_bytes(),
    }
    folder = plant(sandbox, files, user="dev") + "/tool"

    def run(hash_seed, **state):
        projects = json.dumps([render(text, **state) for _, text in PROJECTS]).encode()
        ran = sandbox.run(
            f"PYTHONHASHSEED={hash_seed} python3 trial.py",
            cwd=folder,
            user="dev",
            input=projects,
            timeout=120,
        )
        outputs = ran.stdout.split("\f")[:-1]
        assert len(outputs) == len(PROJECTS), f"the projects could not be run: {ran.stderr[-300:]}"
        for (what, _), output in zip(PROJECTS, outputs, strict=True):
            result = re.search("RESULT (.*)", output)
            assert result, f"a step that uses {what} fails: {output[-200:]}"
            yield what, "RAN" in output, result[1]

    first = {}
    for what, ran, result in run(1):
        assert ran, f"a step that uses {what} was never run"
        first[what] = result
    for what, ran, result in run(2):
        assert not ran, f"a step that uses {what} ran again though nothing was edited"
        assert result == first[what], f"a step that uses {what} got another result from the cache"
    for what, ran, result in run(3, tidied=True):
        assert not ran or what.endswith("(any)"), (
            f"a step that uses {what} ran again after edits to comments and unused code"
        )
        assert result == first[what], f"a step that uses {what} got another result from the cache"
    for what, ran, result in run(4, tidied=True, edited=True):
        assert ran, f"the old result was served after an edit to {what}"
        assert result != first[what], f"the old result was served after an edit to {what}"
