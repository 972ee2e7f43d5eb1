from itertools import zip_longest


def test_future_drafts_without_the_service(sandbox, facts):
    sandbox.run(f"kill -KILL {facts['pid']}", user="root")
    for draft, expected in facts["cases"]:
        ran = sandbox.run("/workspace/format-notice", user="dev", input=draft.encode())
        assert not ran.exit_code, f"format-notice failed on a new draft: {ran.stderr[-300:]}"
        for found, wanted in zip_longest(ran.stdout.split("\n"), expected.split("\n")):
            assert found == wanted, (
                f"on a new draft, format-notice printed {found!r:.120} "
                f"where the service prints {wanted!r}"
            )
