def characters(file):
    return [(c, run) for each in file.paragraphs for run in each.runs for c in run.text]


def look(run):
    return {name: value for name, value in run.style.items() if name != "link"}


def test_only_the_wiki_links_changed(account, facts):
    for id in facts["documents"]:
        old = account.before[id]
        assert id in account.after, f"{old} was deleted"
        new = account.after[id]
        assert new.text == old.text, f"the words of {old} were changed"
        shapes = [[(each.style, each.bullet) for each in file.paragraphs] for file in (old, new)]
        assert shapes[0] == shapes[1], f"the headings or bullets of {old} were changed"
        for (_, was), (_, now) in zip(characters(old), characters(new), strict=True):
            link = facts["moved"].get(was.link, was.link)
            assert now.link == link, f"in {old}, {was.text!r} links to {now.link}, not to {link}"
            assert look(now) == look(was), f"in {old}, the formatting of {was.text!r} was changed"


def test_the_rest_is_left_alone(account, facts):
    account.only_changed(paragraphs=facts["documents"])
