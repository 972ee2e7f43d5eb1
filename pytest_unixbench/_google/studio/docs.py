"""The `google_docs` evaluator."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from pytest_unixbench._google.client import Client
from pytest_unixbench._google.practice.tree import DOCUMENT
from pytest_unixbench._google.studio.drive import Drive
from pytest_unixbench._google.studio.presence import require_presence
from pytest_unixbench._google.wire import Json
from pytest_unixbench._validation.studio.filesystem import require


class Docs:
    def __init__(self, client: Client) -> None:
        self._documents, self._drive = client.docs.documents(), Drive(client)

    def check_doc_exists(self, title: str, exists: bool, content: str | None = None) -> None:
        found = self._drive._find(title, DOCUMENT, content)
        self._drive._require(found, exists, "document", title, content)

    def text_format_match(
        self, title: str, text: str, font: str | None = None, size: float | None = None
    ) -> None:
        places = self._styles_of(title, text)
        require(places, f"the document {title!r} does not have the text {text!r}")
        looks = [{_look(style) for style in styles} for styles in places]
        fits = (all((font or f, size or s) == (f, s) for f, s in each) for each in looks)
        found = " and ".join(sorted(f"{f} at {s}" for f, s in looks[0]))
        require(
            any(fits), f"{text!r} is in {found}, not {font or 'any font'} at {size or 'any size'}"
        )

    def hyperlink_match(self, title: str, text: str, url: str, exists: bool) -> None:
        """A link is there when it covers all of the text, and gone when it covers none."""
        covers = all if exists else any
        linked = [
            styles
            for styles in self._styles_of(title, text)
            if covers(style.get("link", {}).get("url") == url for style in styles)
        ]
        require_presence(linked, exists, f"link from {text!r} to {url} in {title!r}")

    def create_document(
        self,
        title: str,
        content: str = "",
        hyperlink: dict[Literal["text", "url"], str] | None = None,
    ) -> None:
        """The link follows the content at once, and an empty paragraph follows both."""
        whole = content + (hyperlink["text"] if hyperlink else "")
        requests: list[Json] = [{"insertText": {"location": {"index": 1}, "text": f"{whole}\n"}}]
        if hyperlink:
            start, end = (len(text.encode("utf-16-le")) // 2 + 1 for text in (content, whole))
            link = {"textStyle": {"link": {"url": hyperlink["url"]}}, "fields": "link"}
            span = {"range": {"startIndex": start, "endIndex": end}}
            requests.append({"updateTextStyle": {**span, **link}})
        id = self._documents.create(body={"title": title}).execute()["documentId"]
        self._documents.batchUpdate(documentId=id, body={"requests": requests}).execute()

    def delete_document(self, title: str, content: str | None = None) -> None:
        self._drive._delete(self._drive._find(title, DOCUMENT, content))

    def _styles_of(self, title: str, text: str) -> list[list[Json]]:
        """For each place where the text stands, the style of each of its characters."""
        files = [each for each in self._drive._find(title, DOCUMENT) if not each["trashed"]]
        require_presence(files, True, f"document {title!r}")
        places = []
        for each in files:
            characters = [*_characters(self._documents.get(documentId=each["id"]).execute())]
            for match in re.finditer(re.escape(text), "".join(c for c, _ in characters)):
                places.append([style for _, style in characters[match.start() : match.end()]])
        return places


def _characters(document: Json) -> Iterator[tuple[str, Json]]:
    named = {s["namedStyleType"]: s.get("textStyle", {}) for s in document["namedStyles"]["styles"]}
    for element in document["body"]["content"]:
        paragraph = element.get("paragraph", {})
        kind = paragraph.get("paragraphStyle", {}).get("namedStyleType")
        for run in (each["textRun"] for each in paragraph.get("elements", []) if "textRun" in each):
            style = named["NORMAL_TEXT"] | named.get(kind, {}) | run.get("textStyle", {})
            yield from ((character, style) for character in run["content"])


def _look(style: Json) -> tuple[Any, Any]:
    font, size = style.get("weightedFontFamily", {}), style.get("fontSize", {})
    return font.get("fontFamily"), size.get("magnitude")
