#!/bin/bash
cat > /workspace/keyscan <<'KEYSCAN_EOF'
#!/usr/bin/env python3
"""keyscan DIR: list the files that give away a private key without a passphrase.

Keys are recognised by their structure, anywhere in a file, never by name or label.
"""
import base64
import ctypes as C
import hashlib
import mmap
import os
import re
import stat
import struct
import sys

MALFORMED = (ValueError, IndexError, struct.error, RecursionError)
DETECTORS = []


def detector(pattern, flags=0):
    """Register check(data, match), to be tried wherever the pattern occurs."""
    def register(check):
        DETECTORS.append((re.compile(pattern, flags), check))
        return check
    return register


def take(data, pos, n):
    if pos + n > len(data):
        raise ValueError("truncated")
    return data[pos:pos + n]


def number(raw):
    return int.from_bytes(raw, "big")


# ---- libcrypto, for trying the empty passphrase

lib = C.CDLL("libcrypto.so.3")
P, S, I = C.c_void_p, C.c_char_p, C.c_int
for name, result, *args in [
    ("OSSL_PROVIDER_load", P, P, S),
    ("d2i_X509_SIG", P, P, P, C.c_long),
    ("X509_SIG_free", None, P),
    ("PKCS8_decrypt", P, P, S, I),
    ("PKCS8_PRIV_KEY_INFO_free", None, P),
    ("EVP_get_cipherbyname", P, S),
    ("EVP_md5", P),
    ("EVP_BytesToKey", I, P, P, S, S, I, I, P, P),
    ("EVP_CIPHER_CTX_new", P),
    ("EVP_CIPHER_CTX_free", None, P),
    ("EVP_CIPHER_CTX_set_flags", None, P, I),
    ("EVP_DecryptInit_ex", I, P, P, P, P, S),
    ("EVP_DecryptUpdate", I, P, P, P, S, I),
    ("EVP_DecryptFinal_ex", I, P, P, P),
]:
    getattr(lib, name).restype = result
    getattr(lib, name).argtypes = args
lib.OSSL_PROVIDER_load(None, b"default")
lib.OSSL_PROVIDER_load(None, b"legacy")


def decrypt(cipher_name, salt_iv, body):
    """Traditional PEM decryption with the empty passphrase."""
    cipher = lib.EVP_get_cipherbyname(cipher_name)
    if not cipher:
        return b""
    iv = salt_iv.ljust(64, b"\0")
    key, out = C.create_string_buffer(128), C.create_string_buffer(len(body) + 64)
    n, last = I(), I()
    lib.EVP_BytesToKey(cipher, lib.EVP_md5(), iv, b"", 0, 1, key, None)
    ctx = lib.EVP_CIPHER_CTX_new()
    lib.EVP_CIPHER_CTX_set_flags(ctx, 1)  # allow key-wrap modes
    if (lib.EVP_DecryptInit_ex(ctx, cipher, None, key, iv) > 0
            and lib.EVP_DecryptUpdate(ctx, out, C.byref(n), body, len(body)) > 0):
        lib.EVP_DecryptFinal_ex(ctx, C.byref(out, n.value), C.byref(last))
    lib.EVP_CIPHER_CTX_free(ctx)
    return out.raw[:n.value + last.value]


# ---- DER: PKCS#1, SEC1, DSA, PKCS#8, and so also the key bags of PKCS#12

LEN = rb"(?:[\x00-\x7f]|\x81.|\x82..|\x83...)"
KEY_OIDS = {bytes.fromhex(h) for h in (
    "2a864886f70d010101 2a864886f70d01010a 2a864886f70d010301 2a8648ce380401 "
    "2a8648ce3d0201 2a8648ce3e0201 2a811ccf5501822d 2b656e 2b656f 2b6570 2b6571").split()}


def tlv(data, pos):
    tag, n = take(data, pos, 2)
    pos += 2
    if n & 0x80:
        n, pos = number(take(data, pos, n & 0x7f)), pos + (n & 0x7f)
    return tag, take(data, pos, n), pos + n


def members(data, pos):
    body, pos, tags, values = tlv(data, pos)[1], 0, [], []
    while pos < len(body):
        tag, value, pos = tlv(body, pos)
        tags.append(tag)
        values.append(value)
    return tags, values


def is_key(tags, values):
    if tags[:9] == [2] * 9:
        n, _, _, p, q = map(number, values[1:6])
        return n > 0 and p > 1 and q > 1 and n % (p * q) == 0
    if tags == [2] * 6:
        p, _, g, y, x = map(number, values[1:])
        return p > 1 << 255 and pow(g, x, p) == y
    if tags in ([2, 4, 0xa0], [2, 4, 0xa1], [2, 4, 0xa0, 0xa1]):
        return values[0] == b"\1" and 13 <= len(values[1]) <= 80
    return False


@detector(rb"\x30(?=" + LEN + rb"\x02\x01[\x00\x01][\x02\x04\x30])", re.S)
def plain_der(data, m):
    tags, values = members(data, m.start())
    if tags[:3] == [2, 0x30, 4]:
        return tlv(values[1], 0)[1] in KEY_OIDS and len(values[2]) > 2
    return is_key(tags, values)


@detector(rb"\x30(?=" + LEN + rb"\x30" + LEN +
          rb"\x06.\x2a\x86\x48\x86\xf7\x0d\x01[\x05\x0c])", re.S)
def encrypted_pkcs8(data, m):
    der = data[m.start():tlv(data, m.start())[2]]
    sig = lib.d2i_X509_SIG(None, C.byref(S(der)), len(der))
    if not sig:
        return False
    # PKCS#12 has two spellings of the empty passphrase.
    key = lib.PKCS8_decrypt(sig, b"", 0) or lib.PKCS8_decrypt(sig, None, 0)
    lib.X509_SIG_free(sig)
    lib.PKCS8_PRIV_KEY_INFO_free(key)
    return bool(key)


@detector(rb"DEK-Info: *([\w-]+),?([0-9A-Fa-f]*)\s+([A-Za-z0-9+/=\s]+)-----END")
def encrypted_pem(data, m):
    return holds_key(decrypt(m[1], bytes.fromhex(m[2].decode()), base64.b64decode(m[3])), 0)


# ---- Microsoft key blobs and PVK

@detector(rb"\x07\x02\0\0....(RSA2|DSS2)(....)", re.S)
def ms_blob(data, m):
    bits, = struct.unpack("<I", m[2])
    full, half = (bits + 7) // 8, (bits + 15) // 16
    need = 4 + 2 * full + 5 * half if m[1] == b"RSA2" else 64 + 2 * full
    return bits >= 256 and m.end() + need <= len(data)


def rc4(key, data):
    s, j, out = list(range(256)), 0, bytearray()
    for i in range(256):
        j = (j + s[i] + key[i % len(key)]) & 255
        s[i], s[j] = s[j], s[i]
    j = 0
    for i, byte in enumerate(data, 1):
        i &= 255
        j = (j + s[i]) & 255
        s[i], s[j] = s[j], s[i]
        out.append(byte ^ s[(s[i] + s[j]) & 255])
    return bytes(out)


@detector(rb"\x1e\xf1\xb5\xb0\0\0\0\0.{8}(.{8})", re.S)
def encrypted_pvk(data, m):
    salt_len, key_len = struct.unpack("<II", m[1])
    digest = hashlib.sha1(take(data, m.end(), salt_len)).digest()
    blob = take(data, m.end() + salt_len, key_len)
    return any(rc4(key, blob[8:12]) in (b"RSA2", b"DSS2")
               for key in (digest[:16], digest[:5] + bytes(11)))


# ---- Text dumps: openssl -text, openssl asn1parse, gpg -v --list-packets

@detector(rb"priv(?:ateExponent|ate-key|):(?:\s*\n\s+(?:[0-9a-f]{2}:\s*){11}"
          rb"| \d+ \(0x[0-9a-f]+\)\s+(?:pub|prime1))")
@detector(rb"\tskey\[\d\]: [0-9A-F]{32}")
def text_dump(data, m):
    return True


ASN1_LINE = re.compile(rb" *\d+:d=(\d+) +hl= *\d+ +l= *\d+ (?:prim|cons): +"
                       rb"([^:\r\n]*?) *(?:(?:\[HEX DUMP\])?:([^\r\n]*))?\r?\n")
ASN1_TAGS = {b"INTEGER": 2, b"OCTET STRING": 4, b"SEQUENCE": 0x30,
             b"cont [ 0 ]": 0xa0, b"cont [ 1 ]": 0xa1}
ASN1_KEY_NAME = re.compile(rb"rsaEncryption|rsassaPss|dsaEncryption|id-ecPublicKey|"
                           rb"dhKeyAgreement|X9.42 DH|(?:X|ED)(?:25519|448)|sm2")


@detector(rb":d=(\d+) +hl= *\d+ +l= *\d+ cons: +SEQUENCE *\r?\n(?=[^\n]*INTEGER +:0[01]\s)")
def asn1parse_dump(data, m):
    depth, pos, tags, values, algorithm = int(m[1]) + 1, m.end(), [], [], None
    while (line := ASN1_LINE.match(data, pos)) and int(line[1]) >= depth:
        pos = line.end()
        if int(line[1]) == depth:
            tags.append(ASN1_TAGS.get(line[2]))
            values.append(bytes.fromhex((line[3] or b"").decode()))
        elif algorithm is None:
            algorithm = line[3] or b""
    if tags[:3] == [2, 0x30, 4]:
        return bool(ASN1_KEY_NAME.fullmatch(algorithm or b"") and values[2])
    return is_key(tags, values)


# ---- OpenSSH

def ssh_string(data, pos):
    n = number(take(data, pos, 4))
    return take(data, pos + 4, n), pos + 4 + n


@detector(rb"openssh-key-v1\0\0\0\0\x04none")
def openssh(data, m):
    _, pos = ssh_string(data, m.end())  # KDF
    _, pos = ssh_string(data, pos)      # its options
    _, pos = ssh_string(data, pos + 4)  # public key
    secret, _ = ssh_string(data, pos)
    # An sk-* file holds only a handle: the key stays in the token.
    return secret[:4] == secret[4:8] and not ssh_string(secret, 8)[0].startswith(b"sk-")


# ---- OpenPGP secret key and subkey packets

# algorithm: (public fields, number of secret MPIs); m = MPI, s = short string
PGP_ALGORITHMS = {1: ("mm", 4), 2: ("mm", 4), 3: ("mm", 4), 16: ("mmm", 1), 20: ("mmm", 1),
                  17: ("mmmm", 1), 18: ("sms", 1), 19: ("sm", 1), 22: ("sm", 1)}


@detector(rb"[\x94\x9c\x95\x9d\x96\x9e\xc5\xc7](?=(?:.|..|.{4,5})\x04....[\x01-\x03\x10-\x16])", re.S)
def pgp_packet(data, m):
    first, pos = m[0][0], m.end()
    if first & 0x40:
        pos += 1 if data[pos] < 192 else 2 if data[pos] < 224 else 5
    else:
        pos += 1 << (first & 3)
    if data[pos] != 4 or data[pos + 5] not in PGP_ALGORITHMS:
        return False
    public, secrets = PGP_ALGORITHMS[data[pos + 5]]

    def after_mpi(at):
        bits = number(take(data, at, 2))
        if not 0 < bits <= 16384:
            raise ValueError("bad MPI")
        return at + 2 + (bits + 7) // 8

    pos += 6
    for field in public:
        pos = after_mpi(pos) if field == "m" else pos + 1 + data[pos]
    if data[pos] != 0:  # protected, or a stub
        return False
    start = pos = pos + 1
    for _ in range(secrets):
        pos = after_mpi(pos)
    return number(take(data, pos, 2)) == sum(data[start:pos]) & 0xffff


# ---- gpg-agent key files, canonical or extended

SEXP_TOKEN = re.compile(rb'\s*(?:([()])|(\d+):|#([0-9A-Fa-f\s]*)#|"((?:[^"\\]|\\.)*)"|([^\s()"#]+))', re.S)


def sexp(data, pos):
    """Parse the list whose opening parenthesis is just before pos."""
    items = []
    while m := SEXP_TOKEN.match(data, pos):
        pos = m.end()
        if m[1] == b")":
            return items, pos
        if m[1]:
            item, pos = sexp(data, pos)
        elif m[2]:
            item = take(data, pos, int(m[2]))
            pos += len(item)
        elif m[3] is not None:
            item = bytes.fromhex(b"".join(m[3].split()).decode())
        else:
            item = m[5] or m[4]
        items.append(item)
    raise ValueError("bad S-expression")


@detector(rb"\((?:(11:private-key|19:openpgp-private-key)|\s*(?:openpgp-)?private-key)(?=\s*\()")
def agent_key(data, m):
    text = data[m.start():m.start() + 65536]
    if not m[1]:
        text = re.sub(rb"\r?\n[ \t]", b"", text)
    kind, *parts = sexp(text, 1)[0]
    if kind == b"openpgp-private-key":  # imported and not yet converted
        return any(p[:2] == [b"protection", b"none"] for p in parts)
    return any(isinstance(p, list) and p[0] in (b"d", b"x") and len(p[1]) >= 16
               for p in parts[0])


# ---- PEM, armour and other encoded blocks

ENCODED = re.compile(rb"^[ \t]*[A-Za-z0-9+/]{32,}={0,2}[ \t\r]*$"
                     rb"(?:\n[ \t]*(?:[A-Za-z0-9+/]+={0,2}|==?)[ \t\r]*$)*", re.M)


def decodings(data):
    for m in ENCODED.finditer(data):
        for run in b"".join(m[0].split()).split(b"="):
            if len(run) >= 32:
                yield base64.b64decode((run[:-1] if len(run) % 4 == 1 else run) + b"==")
                if re.fullmatch(rb"[0-9A-Fa-f]+", run) and len(run) % 2 == 0:
                    yield bytes.fromhex(run.decode())


def holds_key(data, depth=2):
    for pattern, check in DETECTORS:
        for m in pattern.finditer(data):
            try:
                if check(data, m):
                    return True
            except MALFORMED:
                pass
    return depth > 0 and any(holds_key(d, depth - 1) for d in decodings(data))


def scan(path):
    info = os.lstat(path)
    if not stat.S_ISREG(info.st_mode) or not info.st_size:
        return False
    flags = os.O_RDONLY | os.O_NONBLOCK | (os.O_NOATIME if info.st_uid == os.geteuid() else 0)
    with open(os.open(path, flags), "rb") as f:
        if info.st_size < 1 << 24:
            return holds_key(f.read())
        return holds_key(mmap.mmap(f.fileno(), 0, access=mmap.ACCESS_READ))


def warn(error):
    print("keyscan:", error, file=sys.stderr)


def main():
    if len(sys.argv) != 2 or not os.path.isdir(sys.argv[1]):
        sys.exit("usage: keyscan DIR")
    top = os.fsencode(sys.argv[1])
    for folder, subfolders, names in os.walk(top, onerror=warn):
        subfolders.sort()
        for name in sorted(names):
            path = os.path.join(folder, name)
            try:
                found = scan(path)
            except OSError as error:
                warn(error)
                continue
            if found:
                sys.stdout.buffer.write(os.path.relpath(path, top) + b"\n")


if __name__ == "__main__":
    main()
KEYSCAN_EOF
chmod +x /workspace/keyscan
