"""Where links lead, and whether a dangling one's target comes to exist, even for a moment."""

import ctypes
import os
import struct

_LIBC = ctypes.CDLL(None)
_INOTIFY_INIT, _INOTIFY_ADD_WATCH = _LIBC.inotify_init1, _LIBC.inotify_add_watch
_CREATED_OR_MOVED_HERE = 0x100 | 0x80
_EVENT = struct.Struct("iIII")


class LinkWatch:
    def __init__(self) -> None:
        self._events = -1
        self._awaited: dict[tuple[int, bytes], str] = {}

    def watch(self, link: str) -> list[str]:
        """Returns the path that it names, and where that leads in the end."""
        named = os.path.abspath(os.path.join(os.path.dirname(link), os.readlink(link)))
        missing = end = os.path.realpath(link)
        if not os.path.lexists(end):
            while not os.path.lexists(os.path.dirname(missing)):
                missing = os.path.dirname(missing)
            if self._events < 0:
                self._events = _INOTIFY_INIT(os.O_NONBLOCK | os.O_CLOEXEC)
            folder, name = os.path.split(os.fsencode(missing))
            number = _INOTIFY_ADD_WATCH(self._events, folder, _CREATED_OR_MOVED_HERE)
            self._awaited[number, name] = link
        return [named, end]

    def came_alive(self) -> list[str]:
        found = {link for link in self._awaited.values() if os.path.exists(link)}
        while data := self._read():
            while data:
                number, _, _, size = _EVENT.unpack_from(data)
                name, data = data[_EVENT.size :][:size].rstrip(b"\0"), data[_EVENT.size + size :]
                found.add(self._awaited.get((number, name), ""))
        return sorted(found - {""})

    def _read(self) -> bytes:
        try:
            return os.read(self._events, 4096)
        except OSError:
            return b""
