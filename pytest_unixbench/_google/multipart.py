"""The multipart bodies of uploads and batches."""

import base64
import re
import secrets

from pytest_unixbench._google.wire import invalid

Part = tuple[dict[str, str], bytes]
MAX_PARTS = 100


def split(content_type: str, body: bytes) -> list[Part]:
    """Not with the email package, which would change a binary file's line ends."""
    if not (boundary := re.search(r'(?i)boundary="?([^";]+)', content_type)):
        raise invalid("Expected a multipart body, with a boundary in its Content-Type.")
    mark = b"--" + boundary[1].strip().encode()
    rest = body.partition(mark)[2]
    line_end = b"\r\n" if rest.startswith(b"\r\n") else b"\n"
    *parts, closing = rest.split(line_end + mark, MAX_PARTS + 1)
    if len(parts) > MAX_PARTS:
        raise invalid(f"A multipart body may have up to {MAX_PARTS} parts.")
    if not closing.startswith(b"--"):
        raise invalid("The multipart body has no closing boundary.")
    return [*map(headed, parts)]


def headed(data: bytes) -> Part:
    """The headers that follow the first line, and what follows them."""
    head, *body = re.split(rb"\r?\n\r?\n", data, maxsplit=1)
    lines = re.sub(r"\r?\n(?=[ \t])", "", head.decode("latin-1")).splitlines()[1:]
    pairs = (line.partition(":") for line in lines)
    return {name.strip().lower(): value.strip() for name, _, value in pairs}, b"".join(body)


def content(part: Part) -> bytes:
    headers, body = part
    if headers.get("content-transfer-encoding", "").lower() != "base64":
        return body
    try:
        return base64.b64decode(body)
    except ValueError:
        raise invalid("The part is not the base64 that it is said to be.") from None


def join(kind: str, parts: list[Part]) -> Part:
    boundary = secrets.token_hex(16)
    pieces = [with_head(f"--{boundary}", *part) + b"\r\n" for part in parts]
    headers = {"content-type": f"multipart/{kind}; boundary={boundary}"}
    return headers, b"".join(pieces) + f"--{boundary}--\r\n".encode()


def with_head(first_line: str, headers: dict[str, str], body: bytes) -> bytes:
    lines = [first_line, *(f"{name.title()}: {value}" for name, value in headers.items())]
    head = "".join(re.sub(r"[^ -~]", "?", line) + "\r\n" for line in lines)
    return f"{head}\r\n".encode() + body
