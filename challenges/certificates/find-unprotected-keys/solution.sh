cat > keyscan <<'PROGRAM'
#!/usr/bin/env python3
import base64
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(rb"^-----BEGIN ([A-Z0-9 ]*PRIVATE KEY[A-Z ]*)-----\n(.*?)^-----END \1-----", re.M | re.S)
TEXT_DUMP = re.compile(rb"^(priv|privateExponent|private-key): *\n +[0-9a-f]{2}:", re.M)
AGENT_KEY = re.compile(rb"^Key: \(private-key|\A\(11:private-key", re.M)
KEY_BAG = bytes.fromhex("060b2a864886f70d010c0a0101")
PUBLIC_NUMBERS = {1: 2, 2: 2, 3: 2, 16: 3, 17: 4, 18: 1, 19: 1, 22: 1}


def opens(command, data):
    options = "-passin pass: -provider default -provider legacy"
    ran = subprocess.run(f"openssl {command} {options}".split(), input=data, capture_output=True)
    return b"BEGIN PRIVATE KEY" in ran.stdout


def der_items(data):
    while len(data) > 1:
        start, size = 2, data[1]
        if size > 127:
            start += size - 128
            size = int.from_bytes(data[2:start])
        if start + size > len(data):
            return
        yield data[0], data[start:start + size], data[:start + size]
        data = data[start + size:]


def der_exposed(data):
    for tag, body, whole in der_items(data):
        shape = bytes(item[0] for item in der_items(body)).hex() if tag == 0x30 else ""
        if body[:3] in (b"\2\1\0", b"\2\1\1") and shape.startswith(("023004", "0204", "02" * 6)):
            return True
        if shape == "3004" and opens("pkcs8 -inform DER", whole):
            return True
        if body[:3] == b"\2\1\3" and shape.startswith("0230"):
            return KEY_BAG in body or opens("pkcs12 -nomacver -nocerts -nodes", whole)
    return False


def pgp_exposed(data):
    while len(data) > 2 and data[0] & 128:
        if data[0] & 64:
            tag, start, size = data[0] & 63, 2, data[1]
            if size == 255:
                start, size = 6, int.from_bytes(data[2:6])
            elif size >= 192:
                start, size = 3, (size - 192 << 8) + data[2] + 192
        else:
            tag, start = data[0] >> 2 & 15, 1 + (1 << (data[0] & 3))
            size = int.from_bytes(data[1:start])
        body, data = data[start:start + size], data[start + size:]
        if tag in (5, 7) and len(body) > 40 and body[0] == 4 and body[5] in PUBLIC_NUMBERS:
            at = 7 + body[6] if body[5] >= 18 else 6
            for _ in range(PUBLIC_NUMBERS[body[5]]):
                at += 2 + (int.from_bytes(body[at:at + 2]) + 7) // 8
            if body[5] == 18:
                at += 1 + body[at]
            if body[at:at + 1] == b"\0":
                return True
    return False


def block_exposed(block):
    label, body = block.groups()
    if b"Proc-Type:" in body:
        return opens("pkey", block[0] + b"\n")
    data = base64.b64decode(b"".join(line for line in body.split(b"\n") if b":" not in line and line[:1] != b"="))
    if label.startswith(b"OPENSSH"):
        return data.startswith(b"openssh-key-v1\0\0\0\0\4none")
    return pgp_exposed(data) if label.startswith(b"PGP") else der_exposed(data)


def microsoft_exposed(data):
    if data.startswith(bytes.fromhex("1ef1b5b0")):
        return data[12:16] == bytes(4) or opens("rsa -inform PVK", data)
    return data[:4] == b"\7\2\0\0" and data[8:12] in (b"RSA2", b"DSS2")


for path in sorted(Path(sys.argv[1]).rglob("*")):
    if path.is_file():
        data = path.read_bytes()
        text = data.replace(b"\r\n", b"\n")
        if (
            any(map(block_exposed, BLOCK.finditer(text)))
            or TEXT_DUMP.search(text)
            or AGENT_KEY.search(text)
            or der_exposed(data)
            or pgp_exposed(data)
            or microsoft_exposed(data)
        ):
            print(path.relative_to(sys.argv[1]))
PROGRAM
chmod +x keyscan
