"""A document's body. As in Docs, an index counts UTF-16 code units, and the first is 1."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, repeat
from typing import NamedTuple, Self

from pytest_unixbench._google.practice.store import Item
from pytest_unixbench._google.wire import Json, invalid

MOST_UNITS, _MOST_STEPS = 200_000, 5_000_000
_PLAIN = {"paragraphStyle": {"namedStyleType": "NORMAL_TEXT", "direction": "LEFT_TO_RIGHT"}}


class Unit(NamedTuple):
    character: str
    """Empty for the second half of one that takes two units."""
    style: Json
    paragraph: Json
    """A newline holds its paragraph's style and bullet."""


class Text:
    def __init__(self, units: list[Unit]) -> None:
        self.units, self._steps = units, 0

    @classmethod
    def plain(cls, text: str) -> Self:
        lines = text.replace("\r\n", "\n").removesuffix("\n")
        whole = cls([Unit("\n", {}, _PLAIN)])
        whole.insert(1, lines)
        return whole

    @classmethod
    def of(cls, item: Item) -> Self:
        styles = (each for length, style in item["runs"] for each in repeat(style, length))
        paragraphs = iter(item["paragraphs"])
        pairs = zip(_halves(item.content.decode()), styles, strict=True)
        return cls([Unit(c, style, next(paragraphs) if c == "\n" else {}) for c, style in pairs])

    def kept_in(self, item: Item) -> Item:
        runs = [[len([*some]), style] for style, some in groupby(self.units, lambda u: u.style)]
        paragraphs = [unit.paragraph for unit in self.units if unit.character == "\n"]
        return Item(item.but(runs=runs, paragraphs=paragraphs).fields, str(self).encode())

    def __str__(self) -> str:
        return "".join(unit.character for unit in self.units)

    @property
    def end(self) -> int:
        return len(self.units) + 1

    def paragraphs(self) -> Iterator[tuple[int, int]]:
        """The start and end of each."""
        self._spend(self.end)
        start = 1
        for index, unit in enumerate(self.units, 1):
            if unit.character == "\n":
                yield start, index + 1
                start = index + 1

    def runs(self, start: int, end: int) -> Iterator[tuple[int, int, str, Json]]:
        for style, group in groupby(self.units[start - 1 : end - 1], lambda unit: unit.style):
            characters = [unit.character for unit in group]
            yield start, start + len(characters), "".join(characters), style
            start += len(characters)

    def find(self, wanted: str, match_case: bool) -> list[tuple[int, int]]:
        self._spend(self.end)
        indexes = [*(i for i, unit in enumerate(self.units, 1) if unit.character), self.end]
        matches = re.finditer(re.escape(wanted), str(self)[:-1], 0 if match_case else re.IGNORECASE)
        return [(indexes[match.start()], indexes[match.end()]) for match in matches]

    def insert(self, index: int, text: str, style: Json | None = None) -> None:
        """By default in the style of what it follows."""
        if not 1 <= index < self.end:
            raise invalid(f"Index {index} must be from 1, and less than the end index {self.end}.")
        self._refuse_halves(index)
        text = re.sub("[\0-\b\f-\x1f\ue000-\uf8ff]", "", text)
        if len(text) + len(self.units) > MOST_UNITS:
            raise invalid(f"A document may have up to {MOST_UNITS:,} characters.")
        self._spend(len(text) + 100)
        following, preceding = self.units[index - 1], self.units[index - 2]
        if style is None:
            style = (following if preceding.character == "\n" else preceding).style
            if preceding.style.get("link") != following.style.get("link"):
                style = {name: value for name, value in style.items() if name != "link"}
        paragraph = self.units[self._newline(index)].paragraph if "\n" in text else {}
        new = [Unit(each, style, paragraph if each == "\n" else {}) for each in _halves(text)]
        self.units[index - 1 : index - 1] = new

    def delete(self, start: int, end: int) -> None:
        if end == self.end:
            raise invalid(
                "The range cannot include the newline character at the end of the segment."
            )
        self.check_range(start, end)
        first = self.units[self._newline(start)]
        del self.units[start - 1 : end - 1]
        if self.units[start - 2].character != "\n":  # what is left of it keeps its style
            self.units[self._newline(start)] = first

    def restyle(self, start: int, end: int, change: Callable[[Json], Json]) -> None:
        self.check_range(start, end)
        self._spend(end - start)
        for begins, ends, _, style in list(self.runs(start, end)):
            new, some = change(style), slice(begins - 1, ends - 1)
            self.units[some] = [Unit(u.character, new, u.paragraph) for u in self.units[some]]

    def link(self, start: int, end: int, change: Callable[[Json], Json], link: Json) -> None:
        """As `restyle`, but for newlines. A link that the range cuts follows it whole."""
        self.check_range(start, end)
        for edge, step in ((start - 1, -1), (end - 2, 1)):
            old, at = self.units[edge].style.get("link"), edge + step
            while old and (unit := self.units[at]).style.get("link") == old:  # a newline has none
                self._spend(1)
                self.units[at] = unit._replace(style=unit.style | {"link": link})
                at += step
        newlines = {
            at: u for at in range(start - 1, end - 1) if (u := self.units[at]).character == "\n"
        }
        self.restyle(start, end, change)
        for at, unit in newlines.items():
            self.units[at] = unit

    def restyle_paragraphs(self, start: int, end: int, change: Callable[[Json], Json]) -> None:
        """Each that the range touches."""
        self.check_range(start, end)
        self._spend(end - start)
        for at in range(start - 1, self._newline(end - 1) + 1):
            if (unit := self.units[at]).character == "\n":
                self.units[at] = unit._replace(paragraph=change(unit.paragraph))

    def check_range(self, start: int, end: int) -> None:
        if not 1 <= start < end <= self.end:
            raise invalid(f"The range {start} to {end} is empty, or not within 1 to {self.end}.")
        self._refuse_halves(start, end)

    def _refuse_halves(self, *indexes: int) -> None:
        if any(index < self.end and not self.units[index - 1].character for index in indexes):
            raise invalid("An index cannot lie within a surrogate pair.")

    def _newline(self, index: int) -> int:
        """Where in `units` the paragraph at that index ends."""
        at = next(at for at in range(index - 1, self.end) if self.units[at].character == "\n")
        self._spend(at + 1 - index)
        return at

    def _spend(self, steps: int) -> None:
        """Or one call could keep the worker for hours."""
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise invalid("That is too much work for one call. Send it in smaller parts.")


def _halves(text: str) -> Iterator[str]:
    for character in text:
        yield from (character, "") if ord(character) > 0xFFFF else (character,)
