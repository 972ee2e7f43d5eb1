"""Keys by name, as the Linux console sends them."""

import re

from pytest_unixbench._data.errors import ShellError

_KEYS = {
    "enter": "\r",
    "tab": "\t",
    "space": " ",
    "escape": "\x1b",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[1~",
    "insert": "\x1b[2~",
    "delete": "\x1b[3~",
    "end": "\x1b[4~",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    **{f"f{number}": f"\x1b[[{letter}" for number, letter in enumerate("ABCDE", 1)},
    **{f"f{n}": f"\x1b[{code}~" for n, code in enumerate((17, 18, 19, 20, 21, 23, 24), 6)},
}
_KEYS |= {"esc": _KEYS["escape"], "return": _KEYS["enter"]}


def key_text(name: str) -> str:
    if len(name) == 1:
        return name
    if text := _KEYS.get(re.sub("[ _-]", "", name.lower())):
        return text
    if match := re.fullmatch(r"(?:(?:ctrl|control|c)[-+]|\^)([@-_a-z])", name, re.I | re.A):
        return chr(ord(match[1]) & 0x1F)
    if match := re.fullmatch(r"(?:alt|meta|m)[-+](.)", name, re.I):
        return "\x1b" + match[1]
    raise ShellError(
        f"no key is named {name!r}. Use one character, Enter, Tab, Space, Escape, Backspace, Up, "
        "Down, Left, Right, Home, End, Insert, Delete, PageUp, PageDown, F1 to F12, Ctrl-x or Alt-x"
    )
