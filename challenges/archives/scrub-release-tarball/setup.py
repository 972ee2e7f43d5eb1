import gzip
import io
import tarfile

from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
app, helper, stale, alias = dice.words(4)
secret, example = (
    f"REGISTRY_USER=ci\nREGISTRY_TOKEN={token}\n" for token in (dice.token(40), "x" * 40)
)
service = (app, dice.randint(300, 900))
members, times = [], {}


def add(name, text="", *, kind=tarfile.REGTYPE, mode=0o644, owner=("root", 0), link=""):
    member = tarfile.TarInfo(f"./{name}")
    member.type, member.mode, member.linkname, member.size = kind, mode, link, len(text)
    member.uname, member.uid = member.gname, member.gid = owner
    member.mtime = times.setdefault(link or member.name, int(dice.moment().timestamp()))
    members.append((member, io.BytesIO(text.encode())))


for folder in "bin", "build", "etc", "share":
    add(folder, kind=tarfile.DIRTYPE, mode=0o755)
add("spool", kind=tarfile.DIRTYPE, mode=0o2770, owner=service)
add(f"bin/{app}", dice.text(20), mode=0o755)
add(f"bin/{app}-admin", kind=tarfile.LNKTYPE, mode=0o755, link=f"./bin/{app}")
add(f"bin/{helper}", dice.text(9), mode=0o4755)
add("bin/run", kind=tarfile.SYMTYPE, mode=0o777, link=app)
add("build/.env", secret)
add("build/leaked.env", secret)
add("etc/.env", example, mode=0o640, owner=service)
add(f"etc/{alias}.conf", kind=tarfile.LNKTYPE, link="./build/.env")
for word in dice.words(20):
    add(f"share/{word}.txt", dice.text(4))
add(f"share/{stale} copy.txt", secret)
add("spool/queue", mode=0o660, owner=service)

packed = io.BytesIO()
with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as tar:
    for member, content in members:
        tar.addfile(member, content)

write("leaked.env", secret)
write("dist/appliance.tar.gz", gzip.compress(packed.getvalue(), mtime=0))
write("dist/manual.txt", dice.text(30))
sh("cd dist; sha256sum appliance.tar.gz manual.txt > SHA256SUMS; chown -R dev: ..")
remember(copies=["build/.env", "build/leaked.env", f"etc/{alias}.conf", f"share/{stale} copy.txt"])
