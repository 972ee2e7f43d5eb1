"""Keep a terminal's output in bounded memory, and turn it into clean text."""

import re

_ESCAPE = r"""
    \x1b\[\[[A-E]                                  # a Linux function key
  | \x1b\[[0-?]*[ -/]*[@-~]
  | \x1b\](?:R|P[0-9a-fA-F]{7})                    # the Linux palette has no terminator
  | \x1b[\]PX^_][^\x07\x1b\n]{0,4096}(?:\x07|\x1b\\)
  | \x1b[ -/]*[0-~]
  | [\x1b\x07\x0e\x0f]
"""
_CONTROL = re.compile(rf"(\r|\x08|\n|{_ESCAPE})", re.VERBOSE)
_COLOUR = re.compile(r"\x1b\[[0-9;:]*m")
_DRAWING = "\r\x08\x1b\x07\x0e\x0f"
_DRAWN_LINE = re.compile(f"^[^\n{_DRAWING}]*+[{_DRAWING}].*", re.MULTILINE)
_MOVES_UP = re.compile(r"\x1b\[\d*[AF]")
_MOVE = re.compile(r"\x1b\[(\d{0,4})(?:;\d*)?([ABCDEFGHKdf])")
_UNFINISHED = re.compile(
    rb"(?:\r+|\x1b(?:\[[0-?]{0,32}|[ -/])?|[\xc2-\xdf]"
    rb"|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})\Z"
)
_ADDRESSES_CURSOR = re.compile(rb"\x1b\[(?:\d+;\d+)?H|\x1b\[\?1049h|\x1b\[\d*K(?!\r)")


class Capture:
    """The head and the tail of a stream, with a count of what lay between."""

    def __init__(self, limit: int) -> None:
        self._half = limit // 2
        self._head = bytearray()
        self._tail = bytearray()
        self.size = 0

    def add(self, data: bytes) -> None:
        self.size += len(data)
        room = self._half - len(self._head)
        if room > 0:
            self._head += data[:room]
            data = data[room:]
        self._tail += data
        del self._tail[: -self._half]

    def extend(self, other: "Capture") -> None:
        """`other` has the same limit, so if it left something out, its tail replaces ours."""
        self.add(bytes(other._head))
        self.add(bytes(other._tail))
        self.size += other.omitted

    @property
    def omitted(self) -> int:
        return self.size - len(self._head) - len(self._tail)

    def take_unfinished(self) -> bytes:
        """Remove a character, escape or line end that the next chunk will complete."""
        end = self._tail or self._head
        match = _UNFINISHED.search(bytes(end[-40:]))
        if not match:
            return b""
        del end[-len(match[0]) :]
        self.size -= len(match[0])
        return match[0]

    def addresses_cursor(self) -> bool:
        return bool(_ADDRESSES_CURSOR.search(self._head) or _ADDRESSES_CURSOR.search(self._tail))

    def text(self) -> str:
        if not self.omitted:
            return clean(bytes(self._head + self._tail))
        head, tail = clean(bytes(self._head)), clean(bytes(self._tail))
        return f"{head}\n[... {self.omitted:,} bytes left out ...]\n{tail}"


def clean(raw: bytes) -> str:
    text = raw.decode(errors="replace").replace("\r\n", "\n")
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if not any(control in text for control in _DRAWING):
        return text
    if _MOVES_UP.search(text):
        return _draw(text)
    return _DRAWN_LINE.sub(lambda line: _draw(line[0]), text)


def _draw(text: str) -> str:
    """Follow the cursor as on paper of endless width, so that only a bar's last state is left."""
    lines = [""]
    row = column = 0
    for index, piece in enumerate(_CONTROL.split(text)):
        line = lines[row]
        if index % 2 == 0:
            if piece and len(line) > 4096 and column < len(line) - 4096:
                line, column = "", 0  # bounds the copying; no progress bar is this long
            if piece:
                lines[row] = line[:column].ljust(column) + piece + line[column + len(piece) :]
                column += len(piece)
        elif piece == "\r":
            column = 0
        elif piece == "\x08":
            column = max(column - 1, 0)
        elif piece == "\n":
            row, column = row + 1, 0
        elif move := _MOVE.fullmatch(piece):
            count = min(int(move[1] or 1), 200)
            match move[2]:
                case "K":
                    lines[row] = line[:column] if move[1] in ("", "0") else ""
                case "A" | "F":
                    row, column = max(row - count, 0), column * (move[2] == "A")
                case "B" | "E":
                    row, column = min(row + count, len(lines)), column * (move[2] == "B")
                case "C":
                    column = min(column + count, len(line) + 200)
                case "D":
                    column = max(column - count, 0)
                case "G":
                    column = max(count - 1, 0)
                case _:  # a jump across the screen: go on below, and lose nothing
                    row, column = len(lines) - (not lines[-1]), 0
        if row == len(lines):
            lines.append("")
    return "\n".join(lines)
