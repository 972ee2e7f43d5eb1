"""The Docs API: paragraphs, styles, links and lists, in one tab."""

import re
from collections.abc import Callable

from pytest_unixbench._google.discovery import document
from pytest_unixbench._google.practice import files, tree
from pytest_unixbench._google.practice.registry import handles
from pytest_unixbench._google.practice.store import Item, Store, found, without_nulls
from pytest_unixbench._google.practice.text import Text
from pytest_unixbench._google.wire import ApiError, Json, invalid, not_built

SIZES = {"NORMAL_TEXT": 11, "TITLE": 26, "SUBTITLE": 15, "HEADING_1": 20, "HEADING_2": 16}
SIZES |= {"HEADING_3": 14, "HEADING_4": 12, "HEADING_5": 11, "HEADING_6": 11}
FONT = "Arial"
_TAB, _MOST_REQUESTS = "t.0", 1000
_BLUE = {"color": {"rgbColor": {"red": 0.06666667, "green": 0.33333334, "blue": 0.8}}}


@handles("docs.documents.create")
def create(store: Store, body: Json) -> Json:
    """Like Google, it takes the title alone."""
    new = {"name": body.get("title") or "Untitled document", "mimeType": tree.DOCUMENT}
    return get(store, files.create(store, new, None)["id"])


@handles("docs.documents.get")
def get(store: Store, document_id: str, include_tabs_content: bool = False) -> Json:
    item = _document(store, document_id)
    text = Text.of(item)
    content = [{"endIndex": 1, "sectionBreak": {"sectionStyle": {"sectionType": "CONTINUOUS"}}}]
    content += [_paragraph(text, start, end) for start, end in text.paragraphs()]
    styles = [_named_style(name, size) for name, size in SIZES.items()]
    tab: Json = {"body": {"content": content}, "namedStyles": {"styles": styles}}
    if lists := {each["bullet"]["listId"] for each in item["paragraphs"] if "bullet" in each}:
        tab["lists"] = {id: _list(id) for id in sorted(lists)}
    facts = {"documentId": document_id, "title": item["name"], "revisionId": item.version}
    properties = {"tabId": _TAB, "title": "Tab 1", "index": 0}
    in_tabs = {"tabs": [{"tabProperties": properties, "documentTab": tab}]}
    return facts | (in_tabs if include_tabs_content else tab)


@handles("docs.documents.batchUpdate")
def batch_update(store: Store, document_id: str, body: Json) -> Json:
    item, body = _document(store, document_id), without_nulls(body)
    for name, revision in body.get("writeControl", {}).items():
        if name.endswith("RevisionId") and revision != item.version:
            raise invalid(f"The {name} does not match the latest revision.")
    if not 0 < len(requests := body.get("requests", [])) <= _MOST_REQUESTS:
        raise invalid(f"Must specify from 1 to {_MOST_REQUESTS} requests.")
    text, replies = Text.of(item), []
    for number, request in enumerate(requests):
        if len(request) != 1:
            raise invalid(f"Invalid requests[{number}]: exactly one kind of request must be set.")
        ((kind, details),) = request.items()
        if kind not in _REQUESTS:
            raise not_built(f"the request {kind}, only {', '.join(_REQUESTS)}")
        try:
            reply = _REQUESTS[kind](text, details)
        except ApiError as error:
            raise ApiError(error.status, f"Invalid requests[{number}].{kind}: {error}") from None
        replies.append({} if reply is None else {kind: reply})
    control = {"requiredRevisionId": tree.save(store, text.kept_in(item)).version}
    return {"documentId": document_id, "replies": replies, "writeControl": control}


def _insert_text(text: Text, request: Json) -> None:
    if not request.get("text") or ("location" in request) == ("endOfSegmentLocation" in request):
        raise invalid("Give a text, and either location or endOfSegmentLocation.")
    place = _in_the_body(request["location" if "location" in request else "endOfSegmentLocation"])
    text.insert(place.get("index", 0) if "location" in request else text.end - 1, request["text"])


def _replace_all_text(text: Text, request: Json) -> Json:
    wanted = request.get("containsText", {})
    if wanted.get("searchByRegex"):
        raise not_built("searchByRegex")
    if not wanted.get("text"):
        raise invalid("The text to find must not be empty.")
    spans = text.find(wanted["text"], wanted.get("matchCase", False))
    for start, end in reversed(spans):
        style = text.units[start - 1].style
        text.insert(end, request.get("replaceText", ""), style)
        text.delete(start, end)
    return {"occurrencesChanged": len(spans)} if spans else {}


def _update_text_style(text: Text, request: Json) -> None:
    changes = _masked(request, "textStyle", "TextStyle")
    if font := changes.get("weightedFontFamily"):
        if not font.get("fontFamily"):
            raise invalid("weightedFontFamily needs a fontFamily.")
        font.setdefault("weight", 400)
    if (size := changes.get("fontSize")) and (size.get("unit") != "PT" or "magnitude" not in size):
        raise invalid("fontSize needs a magnitude, and the unit PT.")
    usual = {"underline": True, "foregroundColor": _BLUE} if changes.get("link") else {}

    def changed(old: Json) -> Json:
        return {name: value for name, value in (old | usual | changes).items() if value}

    if usual:
        text.link(*_range(request), changed, changes["link"])
    else:
        text.restyle(*_range(request), changed)


def _update_paragraph_style(text: Text, request: Json) -> None:
    changes = _masked(request, "paragraphStyle", "ParagraphStyle")
    if changes.get("namedStyleType", "TITLE") not in SIZES:
        changes["namedStyleType"] = "NORMAL_TEXT"
    text.restyle_paragraphs(
        *_range(request),
        lambda old: old | {"paragraphStyle": without_nulls(old["paragraphStyle"] | changes)},
    )


def _create_bullets(text: Text, request: Json) -> None:
    """Leading tabs become the level."""
    start, end = _range(request)
    text.check_range(start, end)
    kind = "numbered" if request.get("bulletPreset", "").startswith("NUMBERED") else "bulleted"
    for begins, ends in reversed([p for p in text.paragraphs() if p[0] < end and p[1] > start]):
        level = next(
            n for n in range(ends - begins) if text.units[begins + n - 1].character != "\t"
        )
        bullet = without_nulls({"listId": f"kix.{kind}", "nestingLevel": min(level, 8) or None})
        text.restyle_paragraphs(begins, ends, lambda old: old | {"bullet": bullet})  # noqa: B023
        if level:
            text.delete(begins, begins + level)


def _delete_bullets(text: Text, request: Json) -> None:
    text.restyle_paragraphs(*_range(request), lambda old: {"paragraphStyle": old["paragraphStyle"]})


_REQUESTS: dict[str, Callable[[Text, Json], Json | None]] = {
    "insertText": _insert_text,
    "deleteContentRange": lambda text, request: text.delete(*_range(request)),
    "replaceAllText": _replace_all_text,
    "updateTextStyle": _update_text_style,
    "updateParagraphStyle": _update_paragraph_style,
    "createParagraphBullets": _create_bullets,
    "deleteParagraphBullets": _delete_bullets,
}


def _document(store: Store, id: str) -> Item:
    if (item := found(store.files, id, "Document"))["mimeType"] != tree.DOCUMENT:
        raise invalid("This operation is not supported for this document: it is no Google Doc.")
    return item


def _in_the_body(place: Json) -> Json:
    if place.get("segmentId") or place.get("tabId") not in (None, "", _TAB):
        raise invalid("The document has no such segment or tab.")
    return place


def _range(request: Json) -> tuple[int, int]:
    span = _in_the_body(request.get("range", {}))
    return span.get("startIndex", 0), span.get("endIndex", 0)


def _masked(request: Json, key: str, schema: str) -> Json:
    """The fields that are named; None for one that is to be reset."""
    known = document("docs")["schemas"][schema]["properties"]
    paths = [path.strip().partition(".")[0] for path in request.get("fields", "").split(",")]
    names = known if paths == ["*"] else [re.sub("_(.)", lambda m: m[1].upper(), p) for p in paths]
    if not all(name in known for name in names):
        raise invalid(f"`fields` must list fields of {schema}, or be *.")
    return {name: request.get(key, {}).get(name) for name in names}


def _paragraph(text: Text, start: int, end: int) -> Json:
    elements = [
        {"startIndex": begins, "endIndex": ends, "textRun": {"content": run, "textStyle": style}}
        for begins, ends, run, style in text.runs(start, end)
    ]
    paragraph = {"elements": elements, **text.units[end - 2].paragraph}
    return {"startIndex": start, "endIndex": end, "paragraph": paragraph}


def _named_style(name: str, size: int) -> Json:
    font = {"fontFamily": FONT, "weight": 400}
    style = {"fontSize": {"magnitude": size, "unit": "PT"}, "weightedFontFamily": font}
    return {"namedStyleType": name, "textStyle": style, "paragraphStyle": {"namedStyleType": name}}


def _list(id: str) -> Json:
    glyph = {"glyphType": "DECIMAL"} if id.endswith("numbered") else {"glyphSymbol": "●"}
    return {"listProperties": {"nestingLevels": [glyph] * 9}}
