"""What a person at the terminal would have seen: the screen now, and a recording."""

import codecs
import contextlib
import json
import time
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_unixbench._shell.terminal import COLUMNS, ROWS

if TYPE_CHECKING:
    import pyte

_UNDRAWN_BYTES = 128 * 1024
RECORDED_BYTES_A_COMMAND = 128 * 1024
RECORDED_BYTES = 4 * 2**20


class Screen:
    """Emulation is slow, so it happens only when someone looks, and only on the latest output."""

    def __init__(self) -> None:
        self._undrawn = bytearray()
        self._emulator: tuple[pyte.Screen, pyte.ByteStream] | None = None

    def add(self, data: bytes) -> None:
        self._undrawn += data
        del self._undrawn[:-_UNDRAWN_BYTES]

    def text(self) -> str:
        import pyte

        if self._emulator is None:
            screen = pyte.Screen(COLUMNS, ROWS)
            self._emulator = screen, pyte.ByteStream(screen)
        screen, stream = self._emulator
        for number, piece in enumerate(bytes(self._undrawn).split(b"\x1b")):
            with contextlib.suppress(Exception):  # pyte raises on sequences that it half knows
                stream.feed(b"\x1b" * bool(number) + piece)
        self._undrawn.clear()
        rows = ("".join(screen.buffer[y][x].data for x in range(COLUMNS)) for y in range(ROWS))
        return "\n".join(row.rstrip() for row in rows).rstrip("\n")


class Recording:
    """An asciicast (version 2), written as it goes."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("w", encoding="ascii", buffering=1)
        self._began = time.monotonic()
        self._decode = codecs.getincrementaldecoder("utf-8")(errors="replace").decode
        self._left = RECORDED_BYTES
        self._left_for_command = RECORDED_BYTES_A_COMMAND
        header = {"version": 2, "width": COLUMNS, "height": ROWS, "env": {"TERM": "linux"}}
        self._write({**header, "timestamp": int(time.time())})

    def typed(self, text: str) -> None:
        self._left_for_command = min(RECORDED_BYTES_A_COMMAND, self._left)
        if self._left > 0:
            self._event("i", text[:4096])

    def add(self, data: bytes) -> None:
        if self._left_for_command > 0 and data:
            self._event("o", self._decode(data))
            if self._left_for_command <= 0:
                self._event("o", "\r\n[... the rest of this output was not recorded ...]\r\n")

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._file.close()

    def _event(self, kind: str, text: str) -> None:
        size = self._write([round(time.monotonic() - self._began, 4), kind, text])
        self._left -= size
        self._left_for_command -= size

    def _write(self, value: object) -> int:
        line = json.dumps(value) + "\n"
        with contextlib.suppress(OSError, ValueError):  # a full disk must not stall the terminal
            self._file.write(line)
        return len(line)
