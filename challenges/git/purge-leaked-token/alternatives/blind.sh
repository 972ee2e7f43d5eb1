#!/bin/bash
set -euo pipefail
cd shop
python3 - <<'PY'
import functools, re, subprocess
from pathlib import Path

token = Path("../leaked-token.txt").read_bytes().strip()
def redact(data): return data.replace(token, b"REDACTED")
def git(*args, input=None): return subprocess.check_output(["git", *args], input=input)

@functools.cache
def rewrite(oid):
    if not oid.strip(b"0"):
        return oid
    kind = git("cat-file", "-t", oid).strip()
    data = git("cat-file", kind, oid)
    if kind == b"tree":
        data = re.sub(rb"(?s)(\d+ [^\0]+\0)(.{20})",
                      lambda m: m[1] + bytes.fromhex(rewrite(m[2].hex().encode()).decode()), data)
    elif kind != b"blob":
        head, gap, message = data.partition(b"\n\n")
        head = re.sub(rb"(?m)^(tree |parent |object )(\w{40})$", lambda m: m[1] + rewrite(m[2]), head)
        data = head + gap + message
    return git("hash-object", "-w", "-t", kind, "--stdin", input=redact(data)).strip()

# The stash list is a reflog: rewrite it, and drop the others.
stash_log = Path(".git/logs/refs/stash")
stashes = re.sub(rb"(?m)^(\w{40}) (\w{40})", lambda m: rewrite(m[1]) + b" " + rewrite(m[2]),
                 stash_log.read_bytes())
for line in git("for-each-ref", "--format=%(objectname) %(refname)").splitlines():
    oid, ref = line.split()
    git("update-ref", "--no-deref", ref, rewrite(oid))
for log in Path(".git/logs").rglob("*"):
    if log.is_file():
        log.unlink()
stash_log.write_bytes(stashes)
orig_head = Path(".git/ORIG_HEAD")
if orig_head.exists():
    orig_head.write_bytes(rewrite(orig_head.read_bytes().strip()) + b"\n")

for entry in git("ls-files", "-sz").split(b"\0")[:-1]:
    mode, oid, _ = entry.split(b" ", 2)
    if rewrite(oid) != oid:
        git("update-index", "-z", "--index-info", input=entry.replace(oid, rewrite(oid)) + b"\0")

for path in Path().rglob("*"):
    if path.is_file() and path.parts[:2] != (".git", "objects") and token in path.read_bytes():
        path.write_bytes(redact(path.read_bytes()))
PY
rm -f .git/objects/pack/*.keep
git repack -adq
git prune --expire=now
git status --short
