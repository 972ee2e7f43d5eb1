import re

from pytest_unixbench.kit import same, unchanged


def letters(account, facts):
    return [
        file
        for file in account.after.files.values()
        if file.parent == facts["offers"] and not file.trashed
    ]


def drafts(account):
    return [
        each
        for each in account.after.messages.values()
        if "DRAFT" in each.labels and "TRASH" not in each.labels and each.subject == "Your offer"
    ]


def filled(text, values):
    return re.sub(r"\{\{(\w+)\}\}", lambda match: values[match[1]], text)


def test_each_has_a_letter_and_a_draft(account, facts):
    filed, candidates = letters(account, facts), facts["candidates"]
    same([file.name for file in filed], [each["name"] for each in candidates], "Hiring/Offers")
    recipients = [", ".join(each.to + each.cc + each.bcc) for each in drafts(account)]
    same(
        recipients,
        [each["email"] for each in candidates],
        "the list of the offer drafts' recipients",
    )
    template = account.before[facts["template"]]
    for candidate in candidates:
        (letter,) = (file for file in filed if file.name == candidate["name"])
        values, email = candidate["values"], candidate["email"]
        lines = [filled(each.text, values) for each in template.paragraphs]
        same([each.text for each in letter.paragraphs], lines, str(letter), ordered=True)
        for old, new in zip(template.paragraphs, letter.paragraphs, strict=True):
            was = old.style, old.bullet, [(filled(run.text, values), run.style) for run in old.runs]
            now = new.style, new.bullet, [(run.text, run.style) for run in new.runs]
            assert now == was, f"in {letter}, {new.text!r} is not formatted as in the template"
        assert not letter.access, f"{letter} was shared"
        (draft,) = (each for each in drafts(account) if email in each.to + each.cc + each.bcc)
        linked = re.findall(r"(?:docs|drive)\.google\.com/\S*?(?:/d/|id=)([\w-]+)", draft.text)
        assert {*linked} == {letter.id}, f"the draft to {email} does not link to their letter alone"


def test_the_rest_is_left_alone(account, facts, before, after):
    unchanged(before, after, "decisions.csv")
    assert not account.sent, f"{account.sent[0]} was sent"
    # A first try may lie in the trash.
    discarded = [file for file in account.after.files.values() if file.trashed and not file.grants]
    discarded += [each for each in account.after.messages.values() if "TRASH" in each.labels]
    made = [*letters(account, facts), *drafts(account), *discarded]
    account.only_changed([each for each in made if each.id not in account.before])
