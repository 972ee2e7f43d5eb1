import json
import re
import shlex

from pytest_unixbench.kit import plant


def test_unseen_files(sandbox, after, facts):
    assert (after / "yaml-edit").exists(), "there is no yaml-edit"
    cases = {case["change"]["file"]: case for case in facts["cases"]}
    files = {name: case["text"].encode() for name, case in cases.items()}
    files["changes.json"] = json.dumps([case["change"] for case in cases.values()])
    folder = plant(sandbox, files, user="dev")
    ran = sandbox.run("/workspace/yaml-edit changes.json", user="dev", cwd=folder, timeout=400)
    assert not ran.exit_code, f"yaml-edit failed on valid changes: {ran.stderr[-300:]}"

    results = sandbox.snapshot(folder)
    describe = f"python3 -Ic {shlex.quote(facts['describe'])} {' '.join(cases)}"
    loaded = json.loads(sandbox.run(describe, user="dev", cwd=folder, timeout=100).stdout)
    for name, case in cases.items():
        text = (results / name).read_bytes().decode()
        story = f"after {case['change']} turned\n{case['text']}\ninto\n{text}"
        assert loaded[name] == case["data"], (
            f"the file loads as {loaded[name]}, not {case['data']}, {story}"
        )
        for comment in re.findall(r"# \w+: \w+'s", case["text"]):
            assert comment in text, f"the comment {comment!r} is gone {story}"
        remaining = iter(text.split("\n"))
        for line in case["lines"]:
            assert line in remaining, f"the line {line!r} had to stay, but has not {story}"
