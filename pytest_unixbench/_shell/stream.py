"""Split a terminal's bytes into output and markers, wherever the chunks happen to end.

An interrupt can stop bash's `printf` after any byte of a marker. Bash then starts a new line and
prints its prompt's marker. The cut one is dropped: it is no output, and must not swallow the next.
"""

import re
from collections.abc import Callable

_MAX_MARKER = 16384
_MARKER_END = re.compile(rb"\0")
_LINE_END = re.compile(rb"[\r\n]")
_PROMPT_END = re.compile(rb"[\0\a]")  # sh prints this marker as PS1, which cannot hold a NUL


class Scanner:
    def __init__(
        self, marker: bytes, on_text: Callable[[bytes], None], on_marker: Callable[[bytes], bool]
    ) -> None:
        """`on_marker` says whether it understood the marker; if not, that was output."""
        self._marker = marker
        self._on_text = on_text
        self._on_marker = on_marker
        self._held = b""
        beginnings = b"|".join(re.escape(marker[:size]) for size in range(3, len(marker)))
        self._cut_beginning = re.compile(rb"(?:%s)(?=[\r\n])" % beginnings)

    def feed(self, data: bytes) -> None:
        if self._held:
            data, self._held = self._held + data, b""
        elif b"\x1b" not in data:
            self._on_text(data)
            return
        while (start := data.find(self._marker)) >= 0:
            self._text(data[:start])
            body = start + len(self._marker)
            ending = _PROMPT_END if data[body : body + 1] == b"P" else _MARKER_END
            end = ending.search(data, body, body + _MAX_MARKER)
            following = data.find(self._marker, body, end.start() if end else body + _MAX_MARKER)
            if following >= 0:
                line_end = _LINE_END.search(data, body, following)
                data = data[line_end.start() if line_end else following :]
                continue
            if end is None and len(data) - body < _MAX_MARKER:
                self._held = data[start:]
                return
            if end and self._on_marker(data[body : end.start()]):
                data = data[end.end() :]
            else:
                self._text(data[start:body])
                data = data[body:]
        last = data.rfind(b"\x1b", max(len(data) - len(self._marker), 0))
        if last >= 0 and self._marker.startswith(data[last:]):
            data, self._held = data[:last], data[last:]
        self._text(data)

    def _text(self, data: bytes) -> None:
        if data := self._cut_beginning.sub(b"", data):
            self._on_text(data)
