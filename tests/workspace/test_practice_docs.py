"""The practice account's Docs, through the real client."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from workspace_rig import Google, refused

from pytest_unixbench._google.practice.store import Item
from pytest_unixbench._google.practice.text import Text


class Document:
    def __init__(self, text):
        self.api = Google().docs.documents()
        self.id = self.api.create(body={"title": "T"}).execute()["documentId"]
        self.update({"insertText": {"endOfSegmentLocation": {}, "text": text}})

    def update(self, *requests, **more):
        body = {"requests": [*requests], **more}
        return self.api.batchUpdate(documentId=self.id, body=body).execute()["replies"]

    def paragraphs(self):
        content = self.api.get(documentId=self.id).execute()["body"]["content"]
        return [each["paragraph"] for each in content[1:]]

    def runs(self):
        elements = (each for paragraph in self.paragraphs() for each in paragraph["elements"])
        return [
            (e["startIndex"], e["textRun"]["content"], *e["textRun"]["textStyle"]) for e in elements
        ]


def span(start, end):
    return {"range": {"startIndex": start, "endIndex": end}}


def bold(start, end, value=True):
    return {"updateTextStyle": {**span(start, end), "textStyle": {"bold": value}, "fields": "bold"}}


def test_an_index_counts_utf_16_units():
    document = Document("😀 ab\ncd")
    document.update(bold(4, 5))
    assert document.runs() == [(1, "😀 "), (4, "a", "bold"), (5, "b\n"), (7, "cd\n")]
    document.update(bold(1, 10, None))
    assert document.runs() == [(1, "😀 ab\n"), (7, "cd\n")]


def test_a_replacement_takes_the_style_of_what_it_replaces():
    document = Document("a Cat, a cat")
    replace = {"containsText": {"text": "cat"}, "replaceText": "lion"}
    replies = document.update(bold(3, 4), {"replaceAllText": replace})
    assert replies == [{}, {"replaceAllText": {"occurrencesChanged": 2}}]
    assert document.runs() == [(1, "a "), (3, "lion", "bold"), (7, ", a lion\n")]


def test_a_link_skips_newlines_and_is_repointed_whole():
    def link(start, end, url):
        style = {"textStyle": {"link": {"url": url}}, "fields": "link"}
        return {"updateTextStyle": span(start, end) | style}

    document = Document("abc\nd")
    document.update(link(1, 7, "old"), link(2, 3, "new"))
    runs = [
        each["textRun"] for paragraph in document.paragraphs() for each in paragraph["elements"]
    ]
    links = [(run["content"], *run["textStyle"].get("link", {}).values()) for run in runs]
    assert links == [("abc", "new"), ("\n",), ("d", "old"), ("\n",)]


def test_one_call_cannot_work_for_hours():
    with refused(400, "too much work"):
        replace = {"containsText": {"text": "a"}, "replaceText": "b"}
        Document("a" * 100_000).update({"replaceAllText": replace})


def test_joined_paragraphs_keep_the_first_ones_style():
    document = Document("Head\n\tbody\nend")
    heading = {"paragraphStyle": {"namedStyleType": "HEADING_1"}, "fields": "namedStyleType"}
    document.update({"updateParagraphStyle": span(1, 2) | heading})
    document.update({"createParagraphBullets": span(6, 13)})
    assert [each.get("bullet", {}).get("nestingLevel") for each in document.paragraphs()][1] == 1
    document.update({"deleteContentRange": span(3, 8)})
    first, last = document.paragraphs()
    assert document.runs()[0] == (1, "Hedy\n")
    assert (first["paragraphStyle"]["namedStyleType"], "bullet" in last) == ("HEADING_1", True)


@pytest.mark.parametrize(
    ("request_", "status", "words"),
    [
        ({"deleteContentRange": span(3, 5)}, 400, "newline character at the end"),
        ({"deleteContentRange": span(2, 3)}, 400, "surrogate pair"),
        ({"insertText": {"location": {"index": 5}, "text": "x"}}, 400, "less than the end"),
        ({"insertText": {"location": {"index": 1}, "text": "x" * 200_000}}, 400, "up to 200,000"),
        ({"updateTextStyle": span(1, 3) | {"fields": "font"}}, 400, "fields of TextStyle"),
        ({"insertTable": {"rows": 1}}, 501, "insertTable"),
    ],
)
def test_a_batch_with_a_wrong_request_changes_nothing(request_, status, words):
    document = Document("😀a")
    with refused(status, words):
        document.update(bold(3, 4), request_)
    assert document.runs() == [(1, "😀a\n")]


def test_a_stale_revision_is_refused():
    document = Document("a")
    revision = document.api.get(documentId=document.id).execute()["revisionId"]
    document.update(bold(1, 2), writeControl={"requiredRevisionId": revision})
    with refused(400, "latest revision"):
        document.update(bold(1, 2), writeControl={"requiredRevisionId": revision})


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 3), st.text("a\n😀é", max_size=4))))
def test_edits_agree_with_those_of_a_string(edits):
    text, model = Text.plain(""), ""
    for place, length, new in edits:
        head = model[:place]
        gone, tail = model[place:][:length], model[place:][length:]
        start, end = (len(part.encode("utf-16-le")) // 2 + 1 for part in (head, head + gone))
        if gone:
            text.delete(start, end)
        text.insert(start, new)
        text, model = Text.of(text.kept_in(Item({}))), head + new + tail
    assert str(text) == f"{model}\n"
