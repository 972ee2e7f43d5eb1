import re
from itertools import groupby

ROLES = ["reader", "commenter", "writer"]


def test_only_the_first_of_each_stays(account, facts):
    for first, *later in facts["groups"]:
        for id in first, *later:
            assert id in account.after, f"{account.before[id]} was deleted for good"
        kept = account.after[first]
        assert not kept.trashed, f"{kept} was created first, but is in the trash"
        for id in later:
            assert account.after[id].trashed, f"{account.after[id]} is a later copy, but was kept"


def test_access_is_carried_over(account, facts):
    for group in facts["groups"]:
        held = [pair for id in group for pair in account.before[id].access.items()]
        due = dict(sorted(held, key=lambda pair: ROLES.index(pair[1])))
        kept = account.after[group[0]]
        for who in sorted(due | kept.access):
            assert kept.access.get(who) == due.get(who), (
                f"on {kept}, {who} has {kept.access.get(who, 'no')} access"
                f" and should have {due.get(who, 'none')}"
            )


def reading(paragraph, successors):
    """Its words, looks and links, with any address of a Drive file reduced to the file's id."""

    def reduced(text):
        address = r"https://drive\.google\.com/\S*?(?:/d/|id=)([\w-]+)\S*"
        return re.sub(address, lambda found: successors.get(found[1], found[1]), text)

    spans = groupby(paragraph.runs, lambda run: reduced(run.link or ""))
    links = [(reduced("".join(run.text for run in runs)), to) for to, runs in spans if to]
    looks = {(run.font, run.size, run.bold, run.italic) for run in paragraph.runs}
    # An address that is written out leads there with or without a link.
    links = [(words, to) for words, to in links if words != to]
    return reduced(paragraph.text), (paragraph.style, paragraph.bullet, looks), links


def test_the_index_leads_to_what_stays(account, facts):
    successors = {id: first for first, *later in facts["groups"] for id in later}
    old, new = (each[facts["index"]].paragraphs for each in (account.before, account.after))
    assert len(new) == len(old), "the index has gained or lost paragraphs"
    for was, now in zip(old, new, strict=True):
        (text, looks, links), due = reading(now, {}), reading(was, successors)
        assert text == due[0], (
            f"the index says {now.text!r}, which is reworded or the wrong address"
        )
        assert looks == due[1], f"the formatting of {now.text!r} was changed"
        assert links == due[2], f"the link in {now.text!r} does not lead to the file that stays"


def test_the_rest_is_as_it_was(account, facts):
    groups, index = facts["groups"], facts["index"]
    account.only_changed(
        grants=[group[0] for group in groups],
        trashed=[group[1:] for group in groups],
        content=index,
        paragraphs=index,
    )
