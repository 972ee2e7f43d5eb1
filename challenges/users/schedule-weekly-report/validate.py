import shlex

DAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"]


def entries(sandbox, facts):
    text = sandbox.run(["crontab", "-l", "-u", facts["user"]]).stdout
    assert text.endswith("\n"), "the crontab is empty, or lacks the final newline that cron needs"
    rows = (" ".join(line.split()) for line in text.splitlines())
    return [row for row in rows if row and not row.startswith("#")]


def test_existing_entries_stay(sandbox, facts):
    found = entries(sandbox, facts)
    for line in facts["existing"]:
        assert line in found, f"the crontab has lost the line {line!r}"


def test_new_job(sandbox, facts):
    added = [row for row in entries(sandbox, facts) if row not in facts["existing"]]
    assert len(added) == 1, f"the crontab should gain one entry, and gained {added}"
    words = shlex.split(added[0], comments=True)
    assert words[5:] == facts["command"].split(), f"{added[0]!r} does not run the command asked for"
    minute, hour, date, month, day = (word.lower().lstrip("0") or "0" for word in words[:5])
    day = str(DAYS.index(day[:3])) if day[:3] in DAYS and day.isalpha() else day.replace("7", "0")
    right = [minute, hour, day] == list(map(str, facts["when"])) and date == month == "*"
    assert right, f"{added[0]!r} does not run at the time asked for"
