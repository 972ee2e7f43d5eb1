"""A port inside a sandbox whose connections are answered here. It needs no network."""

import io
import queue
import threading
from collections.abc import Callable
from typing import Any

from pytest_unixbench._sandboxes.channel import Channel, Header

_MOST_UNREAD_BYTES = 64 * 2**20


class Connection(io.RawIOBase):
    def __init__(self, channel: Channel, number: int) -> None:
        self._channel, self._number = channel, number
        self._arrived: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._piece, self._ended = b"", False
        self._received = self._taken = 0

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._piece and not self._ended:
            self._piece = self._arrived.get()
            self._ended = not self._piece
        size = min(len(buffer), len(self._piece))
        buffer[:size], self._piece = self._piece[:size], self._piece[size:]
        self._taken += size
        return size

    def write(self, data: Any) -> int:
        if data:
            self._channel.tell("reply", bytes(data), connection=self._number)
        return len(data)

    def close(self) -> None:
        if not self.closed:
            self._channel.tell("reply", connection=self._number)
        super().close()

    def receive(self, data: bytes) -> None:
        self._received += len(data)
        if self._received - self._taken > _MOST_UNREAD_BYTES:
            self.close()
            data = b""
        self._arrived.put(data)


def forward(channel: Channel, serve: Callable[[Connection], None]) -> int:
    """Gives the port. `serve` is called in a new thread for each connection that sends anything."""
    connections: dict[int, Connection] = {}

    def served(connection: Connection) -> None:
        with connection:
            serve(connection)

    def on_frame(header: Header | None, data: bytes) -> None:
        for number in [header["connection"]] if header else list(connections):
            if data and number not in connections:
                connections[number] = new = Connection(channel, number)
                threading.Thread(target=served, args=[new], name="Port", daemon=True).start()
            if number in connections:
                (connections[number] if data else connections.pop(number)).receive(data)

    number = next(channel.numbers)
    channel.terminals[number] = on_frame
    return int(channel.call("listen", number=number)[0]["port"])
