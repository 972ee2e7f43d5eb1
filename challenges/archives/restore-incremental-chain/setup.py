import gzip
import io
import tarfile
from datetime import UTC, datetime, timedelta

from pytest_unixbench.kit import Dice, remember, sh, write

dice = Dice()
words = iter(dice.words(110))
folders = [next(words) for _ in range(4)]
files = {f"{folder}/{next(words)} notes.txt": dice.text(3) for folder in folders * 6}
files[f"{folders[0]}/.index"] = dice.text(2)


def archive(changed, renames, moment):
    """What `tar --listed-incremental` writes, which itself would depend on the clock."""
    listings = {"docs/": [f"D{folder}" for folder in sorted(folders)] + renames}
    for path in sorted(files):
        folder, name = path.split("/")
        listings.setdefault(f"docs/{folder}/", []).append(("Y" if path in changed else "N") + name)
    members = {name: "\0".join(entries) + "\0\0" for name, entries in listings.items()}
    members |= {f"docs/{path}": files[path] for path in sorted(changed)}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as tar:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size, member.mtime = len(text), int(moment.timestamp()) - 600
            if name in listings:
                member.type, member.mode = b"D", 0o755
            tar.addfile(member, io.BytesIO(text.encode()))
    return gzip.compress(packed.getvalue(), mtime=0)


start = datetime(2024, dice.randint(2, 10), dice.randint(1, 28), 22, 30, tzinfo=UTC)
last_good, log = dice.randint(11, 13), []
for night in range(1, 17):
    moment, renames = start + timedelta(days=night), []
    if night == 10:
        old, new = folders[1], next(words)
        folders[1], renames = new, [f"Rdocs/{old}", f"Tdocs/{new}"]
        files = {path.replace(f"{old}/", f"{new}/"): text for path, text in files.items()}
    changed = dice.sample(sorted(files), 12 if night == last_good + 1 else 3)
    del files[changed.pop()]
    changed.append(f"{dice.choice(folders)}/{next(words)}.md")
    files |= {path: dice.text(3) if night <= last_good else dice.token(60) for path in changed}
    full = night % 7 == 1
    write(
        f"backups/docs-{night}.tar.gz",
        archive(files if full else changed, renames, moment),
        mtime=moment,
    )
    log.append(f"{moment:%F %R} docs-{night}.tar.gz {'full' if full else 'incremental'}\n")
    if night == last_good:
        remember(files=dict(files))
        write(
            "incident.txt",
            f"The faulty sync began at {moment + timedelta(hours=dice.randint(10, 20), minutes=7):%F %R} UTC.\n",
        )
write("backups/backup.log", "".join(log))
sh("chown -R dev: .")
