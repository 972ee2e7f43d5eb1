from itertools import zip_longest

from pytest_unixbench.kit import plant


def encoded(text):
    return text.encode(errors="surrogateescape")


def test_unseen_scripts(sandbox, after, facts):
    assert (after / "strip-comments").exists(), "there is no strip-comments"
    cases = {f"{number}.sh": case for number, case in enumerate(facts["cases"])}
    files = {name: encoded(given) for name, (given, _) in cases.items()}
    folder = plant(sandbox, files, user="dev", mode=0o755)
    ran = sandbox.run("/workspace/strip-comments *.sh", user="dev", cwd=folder, timeout=110)
    assert not ran.exit_code, f"strip-comments failed on valid scripts: {ran.stderr[-300:]}"
    results = sandbox.snapshot(folder)
    for name, (_, expected) in cases.items():
        found = (results / name).read_bytes()
        for line, wanted in zip_longest(found.split(b"\n"), encoded(expected).split(b"\n")):
            assert line == wanted, (
                f"strip-comments left {line!r:.100} where {wanted!r} was due, in {files[name]!r}"
            )
        assert (results / name).stat().st_mode & 0o100, "a stripped script can no longer be run"
