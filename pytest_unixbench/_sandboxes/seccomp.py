"""A filter that denies bubblewrap sandboxes the riskiest of the system calls that Docker denies."""

import os
import struct

# add_key, request_key and keyctl (the caller's session keyring would be readable), bpf,
# perf_event_open, userfaultfd, syslog, and io_uring's three.
_ARCHITECTURES = {
    "x86_64": (0xC000003E, (248, 249, 250, 321, 298, 323, 103, 425, 426, 427)),
    "aarch64": (0xC00000B7, (217, 218, 219, 280, 241, 282, 116, 425, 426, 427)),
}
SUPPORTED = os.uname().machine in _ARCHITECTURES
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_ALLOW, _DENY = 0x7FFF0000, 0x00050001
_X32_CALLS = 0x40000000


def program() -> bytes:
    architecture, denied = _ARCHITECTURES[os.uname().machine]
    count = len(denied)
    instructions = [
        (_LOAD, 0, 0, 4),
        (_IF_EQUAL, 0, count + 3, architecture),
        (_LOAD, 0, 0, 0),
        (_IF_AT_LEAST, count + 1, 0, _X32_CALLS),
        *((_IF_EQUAL, count - index, 0, call) for index, call in enumerate(denied)),
        (_RETURN, 0, 0, _ALLOW),
        (_RETURN, 0, 0, _DENY),
    ]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in instructions)
