#!/usr/bin/python3 -I
"""Work the screen. This file runs inside the sandbox, where it is the command `gui`.

gui look [SECONDS]               wait, and do nothing
gui move X Y
gui click X Y [WORD...]          right, middle, double, triple; ctrl, shift, alt to hold
gui drag X Y TO_X TO_Y
gui scroll X Y up|down|left|right [NOTCHES]
gui type TEXT                    a newline presses Enter
gui press KEY...                 such as Enter, ctrl+s, PageDown, F2
gui await TITLE                  until a window with that in its title has the keyboard
gui shot FILE                    save the screen as a PNG file; - prints it

Each returns when the programs and the screen have come to rest, or after 30 seconds.
"""

import contextlib
import ctypes
import inspect
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator

from PIL import ImageChops, ImageGrab

MOST_TYPED, MOST_SECONDS = 4000, 60
_SAMPLE_SECONDS, _CALM_SAMPLES, _MOST_LOOKS, _MOST_WORK = 0.04, 4, 12, 30
_TYPED_AT_ONCE = re.compile(r"(?:[\0-\x7f]*[^\0-\x7f]){1,12}[\0-\x7f]*|[\0-\x7f]+")
"""As much as the spare keys are enough for."""
_CARET_PIXELS, _WINDOW_WITHIN = 4, 90
_BUTTONS = {"left": "1", "middle": "2", "right": "3"}
_WHEEL = {"up": "4", "down": "5", "left": "6", "right": "7"}
_CLICKS = {"double": "2", "triple": "3"}
_HELD = ("ctrl", "shift", "alt")
_KEYS = {name.lower(): name for name in ("Tab", "Escape", "Delete", "Insert", "BackSpace", "Menu")}
_KEYS |= {name.lower(): name for name in ("Home", "End", "Up", "Down", "Left", "Right", "Return")}
_KEYS |= {f"arrow{name.lower()}": name for name in ("Up", "Down", "Left", "Right")}
_KEYS |= {"enter": "Return", "esc": "Escape", "del": "Delete", "space": "space"}
_KEYS |= {"pageup": "Prior", "pagedown": "Next", "control": "ctrl", "cmd": "ctrl", "win": "super"}
_KEYS |= {name: name for name in (*_HELD, "super")} | {f"f{n}": f"F{n}" for n in range(1, 13)}


class Mistake(Exception):
    pass


def look(seconds: str = "0") -> None:
    time.sleep(_number(seconds, MOST_SECONDS, "the seconds"))


def move(x: str, y: str) -> None:
    _xdotool(*_to(x, y))


def click(x: str, y: str, *words: str) -> None:
    if unknown := [word for word in words if word not in (*_BUTTONS, *_CLICKS, *_HELD)]:
        raise Mistake(f"a click cannot be {unknown[0]!r:.40}")
    button = next((_BUTTONS[word] for word in words if word in _BUTTONS), "1")
    count = next((_CLICKS[word] for word in words if word in _CLICKS), "1")
    down, up = (
        [part for word in words if word in _HELD for part in (way, word)]
        for way in ("keydown", "keyup")
    )
    _xdotool(*_to(x, y), *down, "click", "--repeat", count, "--delay", "40", button, *up)


def drag(x: str, y: str, to_x: str, to_y: str) -> None:
    """In steps, since programs begin a drag only once the pointer has moved some way."""
    start, end = _to(x, y), _to(to_x, to_y)
    way = [*start, "mousedown", "1"]
    for tenth in range(1, 11):
        spot = (
            int(a) + (int(b) - int(a)) * tenth // 10
            for a, b in zip(start[1:], end[1:], strict=True)
        )
        way += ["sleep", "0.03", "mousemove", *map(str, spot)]
    _xdotool(*way)
    settle()  # the target has to accept it first
    _xdotool("mouseup", "1")


def scroll(x: str, y: str, direction: str, notches: str = "3") -> None:
    if direction not in _WHEEL:
        raise Mistake(f"the direction must be one of {', '.join(_WHEEL)}")
    count = str(max(int(_number(notches, 100, "the notches")), 1))
    _xdotool(*_to(x, y), "click", "--repeat", count, "--delay", "20", _WHEEL[direction])


def type_text(text: str) -> None:
    if len(text) > MOST_TYPED:
        raise Mistake(f"at most {MOST_TYPED:,} characters can be typed at once")
    given_up = time.monotonic() + _MOST_WORK
    for number, line in enumerate(text.replace("\r\n", "\n").split("\n")):
        if number:
            _wait_for_calm(given_up)  # a dialog that still looks at the name would ignore it
            _xdotool("key", "Return")
        # The first character may begin an edit, as on a slide, and the next would overtake it.
        for place, part in enumerate([*line[:1], *_TYPED_AT_ONCE.findall(line[1:])]):
            if number or place:
                _wait_for_calm(given_up)
            with _keys_for(part, given_up):
                _xdotool("type", "--delay", "12", "--", part)


def press(key: str, *more: str) -> None:
    given_up = time.monotonic() + _MOST_WORK
    for number, (keys, chord) in enumerate([(keys, _chord(keys)) for keys in (key, *more)]):
        if number:
            _wait_for_calm(given_up)  # the last key may have opened a menu
        with _keys_for(keys, given_up):
            _xdotool("key", chord)


def await_window(title: str) -> None:
    deadline = time.monotonic() + _WINDOW_WITHIN
    while title not in _xdotool("getactivewindow", "getwindowname", may_fail=True):
        if time.monotonic() > deadline:
            raise Mistake(f"no window with {title!r} in its title came to the front")
        time.sleep(0.05)


def settle() -> None:
    """Until no program works, and nothing wider than a caret has changed for a moment."""
    given_up, last = time.monotonic() + _MOST_WORK, None
    for _ in range(_MOST_LOOKS):
        _wait_for_calm(given_up)
        last, before = ImageGrab.grab(), last
        box = ImageChops.difference(last, before).getbbox() if before else (0, 0, *last.size)
        if not box or box[2] - box[0] <= _CARET_PIXELS:
            return


def _wait_for_calm(given_up: float) -> None:
    calm = 0
    while calm < _CALM_SAMPLES and time.monotonic() < given_up:
        time.sleep(_SAMPLE_SECONDS)
        calm = 0 if _is_any_program_at_work() else calm + 1


def _is_any_program_at_work() -> bool:
    """Waiting for a processor counts, so a crowded machine gives the same screen, only later."""
    for process in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):  # it has ended
            for thread in (
                os.listdir(f"/proc/{process}/task") if int(process) != os.getpid() else ()
            ):
                with open(f"/proc/{process}/task/{thread}/stat", "rb") as facts:
                    if facts.read().rpartition(b") ")[2][:1] in (b"R", b"D"):
                        return True
    return False


def shot(file: str) -> None:
    ImageGrab.grab().save(sys.stdout.buffer if file == "-" else file, "PNG", compress_level=1)


ACTIONS: dict[str, Callable[..., None]] = {
    **{action.__name__: action for action in (look, move, click, drag, scroll, press, shot)},
    "type": type_text,
    "await": await_window,
}


def _chord(chord: str) -> str:
    """xdotool would take `ctrl+S` for ctrl+shift+s, and `exec` for a command of its own."""
    parts = re.split(r"(?<=[A-Za-z])[+-](?=.)", chord)
    names = []
    for part in parts:
        if name := _KEYS.get(part.lower().replace("_", "")):
            names.append(name)
        elif len(part) == 1:
            names.append(f"U{ord(part.lower() if len(parts) > 1 else part):04X}")
        elif part in ("plus", "minus", "equal", "comma", "period", "slash", "grave"):
            names.append(part)
        else:
            raise Mistake(f"there is no key {part!r:.40}")
    return "+".join(names)


@contextlib.contextmanager
def _keys_for(text: str, given_up: float) -> Iterator[None]:
    """Put what the keyboard lacks on spare keys, until the programs have read it.

    xdotool would take each off again at once, and a busy program would then lose the character.
    """
    lacking = {ord(each) for each in text if not each.isascii()}
    if not lacking:
        yield
        return
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    if not (display := ctypes.c_void_p(x11.XOpenDisplay(None))):
        raise Mistake("the screen is gone")
    spare = [key for key in range(9, 256) if not _is_in_use(x11, display, key)]
    codes = dict(zip(spare, lacking, strict=False))

    def put(symbols: dict[int, int]) -> None:
        for key, symbol in symbols.items():
            x11.XChangeKeyboardMapping(display, key, 2, (ctypes.c_ulong * 2)(symbol, symbol), 1)
        x11.XSync(display, False)

    try:
        put({key: code if code < 256 else 0x1000000 + code for key, code in codes.items()})
        _wait_for_calm(max(given_up, time.monotonic() + 1))
        yield
        _wait_for_calm(max(given_up, time.monotonic() + 1))
    finally:
        put(dict.fromkeys(codes, 0))
        x11.XCloseDisplay(display)


def _is_in_use(x11: ctypes.CDLL, display: ctypes.c_void_p, key: int) -> bool:
    return any(x11.XkbKeycodeToKeysym(display, key, 0, level) for level in (0, 1))


def _to(x: str, y: str) -> list[str]:
    width, height = map(int, _xdotool("getdisplaygeometry").split())
    spot = _number(x, width - 1, "x"), _number(y, height - 1, "y")
    return ["mousemove", *(str(round(value)) for value in spot)]


def _number(text: str, most: int, what: str) -> float:
    if not re.fullmatch(r"\d+(\.\d*)?", text) or float(text) > most:
        raise Mistake(f"{what} must be a number from 0 to {most}, not {text!r:.40}")
    return float(text)


def _xdotool(*words: str, may_fail: bool = False) -> str:
    ran = subprocess.run(["xdotool", *words], capture_output=True, errors="replace")
    if ran.returncode and not may_fail:
        raise Mistake(ran.stderr.strip())
    return ran.stdout


def main(name: str = "", *words: str) -> str | None:
    try:
        inspect.signature(ACTIONS[name]).bind(*words)
    except (KeyError, TypeError):
        return "\n".join(line for line in __doc__.split("\n") if line.startswith("gui "))
    try:
        ACTIONS[name](*words)
        if name != "shot":
            settle()
    except (Mistake, OSError) as mistake:
        return str(mistake)
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
