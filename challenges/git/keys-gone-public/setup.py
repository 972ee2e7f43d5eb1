import base64
import gzip
import hashlib
import io
import json
import quopri
import time
import zipfile
import zlib
from pathlib import Path

from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
keys = {f"customer-{word}": "ak_" + dice.token(32) for word in dice.words(90)}
unused, exposed = dice.shuffled(keys), []
prose = dice.text(400).splitlines(keepends=True)


def text(count=6):
    return "".join(dice.sample(prose, count))


def b64(value):
    return base64.b64encode(value.encode()).decode()


# Each of these gives a folder, a suffix and a content that holds the key.
def settings(key):
    return "config", "env", f"REGION={dice.word()}\nAPI_KEY={key}\n"


def manifest(key, field="api-key"):
    head = f"apiVersion: v1\nkind: Secret\nmetadata:\n  name: {dice.word()}\n"
    return "deploy", "yaml", f"{head}data:\n  {field}: {b64(key)}\n"


def pull_secret(key):
    login = {"auths": {"registry.example.com": {"auth": b64(f"{dice.word()}:{key}")}}}
    return manifest(json.dumps(login), ".dockerconfigjson")


def powershell(key):
    return "tools", "ps1", f'$ApiKey = "{key}"\r\n'.encode("utf-16")


def bundle(key):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        log = gzip.compress(f"{text()}key={key}\n".encode(), mtime=0)
        archive.writestr(zipfile.ZipInfo("client.log.gz"), log, zipfile.ZIP_DEFLATED)
    return "tests/data", "zip", packed.getvalue()


def packet_dump(key):
    data = f"GET /v1/{dice.word()} HTTP/1.1\r\nX-Api-Key: {key}\r\n\r\n".encode()
    dump = "".join(
        f"\t0x{at:04x}:  {data[at : at + 16].hex(' ', -2):39}  "
        + "".join(chr(byte) if byte > 32 else "." for byte in data[at : at + 16])
        + "\n"
        for at in range(0, len(data), 16)
    )
    return "docs", "md", f"{text()}\nWhat the client sends:\n\n{dump}"


def mail(key):
    body = f"Since this morning every call fails for us with the key {key} and we cannot say why.\n"
    head = "From: help@example.com\nContent-Transfer-Encoding: quoted-printable\n\n"
    return (
        "docs",
        "md",
        f"{text()}\nAs reported:\n\n{head}{quopri.encodestring(body.encode()).decode()}",
    )


def binary_patch(key):
    data = f"\0\1profile\0{dice.word()}\0api_key\0{key}\0{text(2)}".encode()
    name, packed = hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest(), zlib.compress(data)
    patch = "diff --git a/profile.dat b/profile.dat\nnew file mode 100644\n"
    patch += f"index {'0' * 40}..{name}\nGIT binary patch\nliteral {len(data)}\n"
    for part in (packed[at : at + 52] for at in range(0, len(packed), 52)):
        length = chr(len(part) + (64 if len(part) <= 26 else 70))
        patch += length + base64.b85encode(part, pad=True).decode() + "\n"
    return "patches", "patch", patch + "\nliteral 0\nHcmV?d00001\n\n"


def source_map(key):
    source = {"version": 3, "sourcesContent": [f"// try it with {key}\nexport const n = 1;\n"]}
    comment = f"//# sourceMappingURL=data:application/json;base64,{b64(json.dumps(source))}"
    return "web", "js", f"export const n=1;\n{comment}\n"


def everyday_file():
    word, retired = dice.word(), "ak_" + dice.token(32)
    if dice.random() < 0.25:
        return dice.choice([settings, settings, manifest, manifest, bundle, powershell])(retired)
    patch = f"diff --git a/{word} b/{word}\n--- a/{word}\n+++ b/{word}\n@@ -1 +1 @@\n"
    return dice.choice(
        [
            ("docs", "md", text(dice.randint(4, 25))),
            ("src", "py", f'"""{text(2)}"""\n\n{word.upper()} = {dice.randrange(999)}\n'),
            ("web", "js", f"export const {word}={dice.randrange(999)};\n"),
            ("patches", "patch", f"{patch}-{text(1)}+{text(1)}"),
        ]
    )


stream, times, pushes, paths = [], [int(dice.moment().timestamp())], [], {}


def block(content):
    data = content.encode() if isinstance(content, str) else content
    return b"data %d\n%s\n" % (len(data), data)


def commit(branch, parent, file=None, note=""):
    """Gives the commit's mark. Files are short-lived, so that most are only in the history."""
    times.append(times[-1] + dice.randint(600, 20_000))
    mark = len(times) - 1
    folder, suffix, content = file or everyday_file()
    paths[mark] = f"{folder}/{dice.word()}-{dice.word()}.{suffix}"
    head = f"commit refs/heads/{branch}\nmark :{mark}\n"
    head += f"committer Dev <dev@example.com> {times[mark]} +0000\n"
    changes = f"from :{parent}\n" * bool(parent) + f"D {paths.get(mark - 25, 'none')}\n"
    changes += f"M 644 inline {paths[mark]}\n"
    stream.extend([head.encode(), block(f"Update {paths[mark]}\n{note}"), changes.encode()])
    stream.append(block(content))
    return mark


def key(public):
    name = unused.pop()
    exposed.extend([name] * public)
    return keys[name]


def work(branch, tip, count, carriers, public):
    for carrier in dice.shuffled(carriers + [None] * count):
        tip = commit(branch, tip, carrier and carrier(key(public)))
    return tip


def push(ref, mark, result="ok"):
    pushes.append((times[-1] + len(pushes), ref, mark, result))


carriers = [settings, manifest, pull_secret, powershell, bundle]
carriers += [packet_dump, mail, binary_patch, source_map]
main = work("main", 0, 40, [], True)
for stage, carrier in enumerate(dice.shuffled(carriers)):
    if stage == 2:  # a stretch that was "removed" with a graft, which a push does not follow
        before_graft = main
        main = work("main", main, 4, [settings], True)
        main = work("main", commit("main", main), 26, [], True)
        grafted = main = commit("main", main)
    if stage in (3, 6):  # pushed, and then forced away or deleted
        ref = "refs/heads/main" if stage == 3 else "refs/heads/preview"
        push(ref, work("gone", main, 5, [settings, dice.choice(carriers)], True))
        if stage == 6:
            push(ref, None)
    if stage == 4:
        push("refs/heads/main", work("gone", main, 3, [settings], False), "rejected")
    if stage == 5:
        main = commit("main", main, note=f"\nChecked with {key(True)}\n")
    if stage == 7:  # a tag takes its whole history along
        hotfix = work("internal/hotfix", main, 4, [manifest], True)
        head = f"tag v1.7.1\nmark :9999\nfrom :{hotfix}\n"
        stream.append(f"{head}tagger Dev <dev@example.com> {times[-1]} +0000\n".encode())
        stream.append(block(f"Hotfix\n\nVerified against production with {key(True)}\n"))
        push("refs/tags/v1.7.1", 9999)
        work("internal/hotfix", hotfix, 2, [settings], False)
    work(f"internal/{dice.word()}-{stage}", main, 12, [carrier, settings], False)
    main = work("main", main, 90, [carrier] + [settings] * dice.randint(0, 1), True)
    push("refs/heads/main", main)
work("main", main, 10, [settings], False)

sh("git init -q --bare -b main product.git")
sh("git -C product.git fast-import --quiet --force --export-marks=marks", input=b"".join(stream))
marks = Path("product.git/marks")
names = {int(mark[1:]): name for mark, name in map(str.split, marks.read_text().splitlines())}
marks.unlink()
sh(f"""cd product.git; git update-ref -d refs/heads/gone; git config gc.pruneExpire never
    git replace --graft {names[grafted]} {names[before_graft]}""")

tips, log, NONE = {}, "# time result ref old new\n", "0" * 40
for moment, ref, mark, result in pushes:
    when, new = time.strftime("%FT%TZ", time.gmtime(moment)), names.get(mark, NONE)
    log += f"{when} {result} {ref} {tips.get(ref, NONE)} {new}\n"
    if result == "ok":
        tips[ref] = new
write("mirror-pushes.log", log)
write("keys.csv", "name,key\n" + "".join(f"{name},{keys[name]}\n" for name in sorted(keys)))
remember(exposed=exposed)
