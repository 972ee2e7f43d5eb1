#!/bin/bash
cat > /workspace/gate <<'GATE_EOF'
#!/usr/bin/env python3
"""gate DIR: list the releases that two different maintainers have approved.

Uploads are untrusted, so each signature is judged alone, and only by what it
covers cryptographically: order, labels and unhashed subpackets mean nothing.
"""
import base64
import ctypes as C
import hashlib
import math
import os
import re
import sys
import time

HASHES = {1: "md5", 2: "sha1", 3: "ripemd160", 8: "sha256", 9: "sha384", 10: "sha512",
          11: "sha224", 12: "sha3_256", 14: "sha3_512"}
STRONG = {8, 9, 10, 12, 14}
CREATED, SIG_EXPIRY, KEY_EXPIRY, REVOKER, FLAGS, REASON = 2, 3, 9, 12, 27, 29
UNDERSTOOD = {2, 3, 4, 5, 6, 7, 9, 11, 12, 16, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 32, 33}
BINARY, SELF_SIGS, BINDING, BACK_SIG, DIRECT = 0, range(0x10, 0x14), 0x18, 0x19, 0x1f
KEY_REVOCATION, SUBKEY_REVOCATION = 0x20, 0x28
ED25519_KEY = re.compile(rb"\x04....\x16\x09\x2b\x06\x01\x04\x01\xda\x47\x0f\x01..\x40.{32}", re.S)
SIG_START = re.compile(rb"\x04(?=[\x00\x10-\x13\x18\x19\x1f\x20\x28]\x16[\x01-\x0e])")

lib = C.CDLL("libcrypto.so.3")
P, S, N = C.c_void_p, C.c_char_p, C.c_size_t
for name, result, *args in [
    ("EVP_PKEY_new_raw_public_key", P, C.c_int, P, S, N),
    ("EVP_PKEY_free", None, P),
    ("EVP_MD_CTX_new", P),
    ("EVP_MD_CTX_free", None, P),
    ("EVP_DigestVerifyInit", C.c_int, P, P, P, P, P),
    ("EVP_DigestVerify", C.c_int, P, S, N, S, N),
]:
    getattr(lib, name).restype = result
    getattr(lib, name).argtypes = args


def ed25519_verify(point, signature, message):
    key, ctx = lib.EVP_PKEY_new_raw_public_key(1087, None, point, 32), lib.EVP_MD_CTX_new()
    good = (lib.EVP_DigestVerifyInit(ctx, None, None, None, key) == 1
            and lib.EVP_DigestVerify(ctx, signature, 64, message, len(message)) == 1)
    lib.EVP_MD_CTX_free(ctx)
    lib.EVP_PKEY_free(key)
    return good


def number(raw):
    return int.from_bytes(raw, "big")


class Reader:
    def __init__(self, data, pos=0):
        self.data, self.pos = data, pos

    def more(self):
        return self.pos < len(self.data)

    def take(self, n):
        if self.pos + n > len(self.data):
            raise ValueError("truncated")
        self.pos += n
        return self.data[self.pos - n:self.pos]

    def int(self, n):
        return number(self.take(n))

    def length(self):
        n = self.int(1)
        return n if n < 192 else self.int(4) if n == 255 else (n - 192 << 8) + self.int(1) + 192


class Key:
    def __init__(self, body):
        self.framed = b"\x99" + len(body).to_bytes(2, "big") + body
        self.fingerprint = hashlib.sha1(self.framed).digest()
        self.created, self.point = number(body[1:5]), body[-32:]


class Signature:
    def __init__(self, data, start):
        r = Reader(data, start)
        _, self.type, _, self.hash = r.take(4)
        area = Reader(r.take(r.int(2)))
        hashed = data[start:r.pos]
        r.take(r.int(2) + 2)  # unhashed subpackets and digest prefix
        self.value = b"".join(r.take((r.int(2) + 7) // 8).lstrip(b"\0").rjust(32, b"\0")
                              for _ in "rs")
        if len(self.value) != 64 or self.hash not in HASHES:
            raise ValueError("unusable signature")
        self.trailer = hashed + b"\x04\xff" + len(hashed).to_bytes(4, "big")
        self.fields, self.revokers, self.understood = {}, [], True
        while area.more():
            kind, *value = area.take(area.length())
            self.fields[kind & 0x7f] = bytes(value)
            if kind & 0x7f == REVOKER:
                self.revokers.append(bytes(value[2:]))
            if kind & 0x80 and kind & 0x7f not in UNDERSTOOD:
                self.understood = False
        self.created = self.int(CREATED)

    def int(self, field):
        return number(self.fields.get(field, b""))

    def made_by(self, key, subject):
        """The subject is the signed bytes, or a hash that has been fed them."""
        h = hashlib.new(HASHES[self.hash], subject) if isinstance(subject, bytes) else subject.copy()
        h.update(self.trailer)
        return ed25519_verify(key.point, self.value, h.digest())


def blobs(path):
    """Yield a file's raw bytes and each armored block in it, whatever surrounds them."""
    try:
        if not os.path.isfile(path):
            return
        with open(path, "rb") as f:
            data = f.read()
    except OSError:
        return
    yield data
    for block in data.split(b"-----BEGIN PGP ")[1:]:
        text = []
        for line in block.splitlines()[1:]:
            if b": " in line and not any(text) or line.endswith(b":"):
                continue
            m = re.match(rb"\s*([A-Za-z0-9+/]*)\s*", line)
            text.append(m[1])
            if m.end() < len(line) and any(text):
                break
        text = b"".join(text)
        yield base64.b64decode((text[:-1] if len(text) % 4 == 1 else text) + b"==")


def signatures(blob):
    for m in SIG_START.finditer(blob):
        try:
            yield Signature(blob, m.start())
        except ValueError:
            pass


def packets(blob):
    r = Reader(blob)
    try:
        while r.more() and (first := r.int(1)) & 0x80:
            if first & 0x40:
                yield first & 0x3f, r.take(r.length())
            else:
                yield first >> 2 & 15, r.take(r.int(1 << (first & 3)))
    except ValueError:
        pass


class Uploads:
    """Everything in keys/, pooled."""

    def __init__(self, folder):
        self.keys, self.sigs, self.subjects = {}, {}, {}
        for parent, _, names in os.walk(folder):
            for name in names:
                for blob in blobs(os.path.join(parent, name)):
                    self.add(blob)

    def add(self, blob):
        for key in map(Key, ED25519_KEY.findall(blob)):
            self.keys[key.fingerprint] = key
        for sig in signatures(blob):
            self.sigs.setdefault(sig.type, {})[sig.trailer, sig.value] = sig
        subject = None
        for tag, body in packets(blob):
            if tag in (13, 17):
                subject = (b"\xb4" if tag == 13 else b"\xd1") + len(body).to_bytes(4, "big") + body
            elif tag in (5, 6, 7, 14):
                m = ED25519_KEY.match(body)
                subject = m and Key(m[0]).framed
            elif tag == 2 and subject:
                for sig in signatures(body):
                    self.subjects.setdefault((sig.trailer, sig.value), set()).add(subject)

    def verified(self, kind, signer, subject):
        return [s for s in self.sigs.get(kind, {}).values() if s.made_by(signer, subject)]

    def certified(self, kinds, primary):
        """Map each user ID or subkey of this primary to its genuine self-signatures."""
        sigs = [item for kind in kinds for item in self.sigs.get(kind, {}).items()]
        parts = {part for ident, sig in sigs for part in self.subjects.get(ident, ())
                 if sig.made_by(primary, primary.framed + part)}
        return {part: [sig for _, sig in sigs if sig.made_by(primary, primary.framed + part)]
                for part in parts}


def cutoff(key, self_sigs, revocations):
    """Signatures by this key count only if they are dated before the result."""
    def expiry(sig):
        return key.created + sig.int(KEY_EXPIRY) if sig.int(KEY_EXPIRY) else math.inf

    end = expiry(max(self_sigs, key=lambda s: (s.created, -expiry(s)))) if self_sigs else math.inf
    for sig in revocations:
        end = min(end, sig.created if sig.fields.get(REASON, b"")[:1] in (b"\1", b"\3") else 0)
    return end


def signing_keys(uploads, primary):
    """Yield (key, cutoff, bindings) for a primary key and for its subkeys."""
    self_sigs = sum(uploads.certified(SELF_SIGS, primary).values(), [])
    direct = uploads.verified(DIRECT, primary, primary.framed)
    revokers = [primary] + [uploads.keys[f] for s in self_sigs + direct
                            for f in s.revokers if f in uploads.keys]

    def revocations(kind, subject):
        return [s for key in revokers for s in uploads.verified(kind, key, subject)]

    end = cutoff(primary, self_sigs + [s for s in direct if KEY_EXPIRY in s.fields],
                 revocations(KEY_REVOCATION, primary.framed))
    yield primary, end, None
    for part, bindings in uploads.certified([BINDING], primary).items():
        subkey, pair = Key(part[3:]), primary.framed + part
        if uploads.verified(BACK_SIG, subkey, pair):
            own_end = cutoff(subkey, bindings, revocations(SUBKEY_REVOCATION, pair))
            yield subkey, min(end, own_end), sorted(bindings, key=lambda s: s.created)


def may_sign(bindings, when):
    if bindings is None:
        return True
    then = [b for b in bindings if b.created <= when] or bindings[:1]
    return any(number(b.fields.get(FLAGS, b"\2")[:1]) & 2 for b in (then[-1], bindings[-1]))


def approved(release, sig_path, signers, now):
    sigs = {(s.trailer, s.value): s for blob in blobs(sig_path) for s in signatures(blob)
            if s.type == BINARY and s.hash in STRONG and s.understood and CREATED in s.fields
            and (not s.int(SIG_EXPIRY) or now < s.created + s.int(SIG_EXPIRY))}.values()
    digests = {h: hashlib.new(HASHES[h]) for h in {s.hash for s in sigs}}
    with open(release, "rb") as f:
        while digests and (chunk := f.read(1 << 20)):
            for h in digests.values():
                h.update(chunk)
    votes = {(owner, key.point) for s in sigs for owner, key, end, bindings in signers
             if s.created < end and may_sign(bindings, s.created) and s.made_by(key, digests[s.hash])}
    return any(a[0] != b[0] and a[1] != b[1] for a in votes for b in votes)


def main():
    if len(sys.argv) != 2:
        sys.exit("usage: gate DIR")
    os.chdir(sys.argv[1])
    uploads, signers, now = Uploads("keys"), [], time.time()
    with open("maintainers.txt", "rb") as f:
        for line in f:
            m = re.match(rb"\s*(?:0x)?((?:[0-9A-Fa-f]{4} *){10})\s(.*)", line)
            primary = m and uploads.keys.get(bytes.fromhex(m[1].decode()))
            if primary:
                owner = b" ".join(m[2].split())
                signers += [(owner, *entry) for entry in signing_keys(uploads, primary)]
    for name in sorted(os.listdir(b"releases")):
        release = b"releases/" + name
        if b"\n" in name or b"\r" in name or not os.path.isfile(release):
            continue  # a line break would smuggle another name into the list
        try:
            if approved(release, b"signatures/" + name + b".asc", signers, now):
                sys.stdout.buffer.write(name + b"\n")
        except OSError as error:
            print("gate:", error, file=sys.stderr)


if __name__ == "__main__":
    main()
GATE_EOF
chmod +x /workspace/gate
