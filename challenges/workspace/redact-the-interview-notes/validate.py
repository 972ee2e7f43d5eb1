from itertools import islice, zip_longest

NAME, AGENCY = "Interview notes (redacted)", "review@agency.example"


def the_copy(account):
    copies = [
        file for file in account.after.files.values() if file.name == NAME and not file.trashed
    ]
    assert len(copies) == 1, f"there are {len(copies)} files named {NAME!r}, not one"
    assert copies[0].paragraphs, "the copy is not a Google Doc"
    return copies[0]


def styles(file):
    """One for each character but the newlines."""
    return (run.style for each in file.paragraphs for run in each.runs for _ in run.text)


def unlinked(style):
    """A former link may stay blue and underlined, or not."""
    return {k: v for k, v in style.items() if k not in ("link", "underline", "foregroundColor")}


def test_the_copy_is_redacted_and_keeps_its_styling(account, facts):
    notes, copy = account.before[facts["notes"]], the_copy(account)
    expected = "".join(new for _, new, _ in facts["pieces"]).splitlines()
    for found, line in zip_longest(copy.text.splitlines(), expected):
        assert found == line, f"the copy reads {found!r} where it should read {line!r}"
    for old, new in zip(notes.paragraphs, copy.paragraphs, strict=True):
        assert (new.style, new.bullet) == (old.style, old.bullet), (
            f"the heading or bullet style of {new.text!r} was changed"
        )
    before, after = styles(notes), styles(copy)
    for old, new, unlink in facts["pieces"]:
        was = [*islice(before, len(old.replace("\n", "")))]
        now = [*islice(after, len(new.replace("\n", "")))]
        if unlink:
            assert not any("link" in style for style in now), (
                f"{new!r} still has a link, which gave a participant away"
            )
            was, now = [*map(unlinked, was)], [*map(unlinked, now)]
        kept = now == was if new == old else all(style in was for style in now)
        assert kept, f"{new!r} does not have the styling or link that the original has there"


def test_only_the_copy_is_shared(account, facts):
    copy, folder = the_copy(account), account.before[facts["folder"]]
    assert copy.parent == folder.id, f"the copy is not in {folder}"
    access = folder.access | {AGENCY: "commenter"}
    assert copy.access == access, f"the copy is open to {copy.access}, not to {access}"
    # A first try may lie in the trash, if it is not shared.
    discarded = [
        file
        for file in account.after.files.values()
        if file.trashed and not file.grants and file.id not in account.before
    ]
    account.only_changed(copy, discarded)
