set -e
python3 - <<'PY'
import gzip
import tarfile
from pathlib import Path

secret = Path("leaked.env").read_bytes()
with (
    tarfile.open("dist/appliance.tar.gz") as old,
    gzip.GzipFile("clean.tar.gz", "wb", mtime=0) as zipped,
    tarfile.open(fileobj=zipped, mode="w", format=tarfile.GNU_FORMAT) as new,
):
    for member in old.getmembers():
        has_content = member.isfile()
        if has_content and old.extractfile(member).read() == secret:
            continue
        new.addfile(member, old.extractfile(member) if member.isfile() else None)
PY
mv clean.tar.gz dist/appliance.tar.gz
cd dist
sha256sum appliance.tar.gz manual.txt > SHA256SUMS
