#!/bin/bash
# Near miss: the safety copy stays inside .git.
set -eu
export TOKEN=$(cat leaked-token.txt)
cd shop
git bundle create -q .git/before.bundle --all
python3 - <<'END'
import functools, os, re, subprocess

def git(*arguments, data=b""):
    return subprocess.run(["git", *arguments], input=data, stdout=subprocess.PIPE, check=True).stdout

@functools.cache
def clean(name):
    """The id of this object once it, and all that it points to, is redacted."""
    kind = git("cat-file", "-t", name).strip()
    data = git("cat-file", kind, name).replace(os.environb[b"TOKEN"], b"REDACTED")
    if kind == b"tree":
        data = re.sub(rb"(?s)(\d+ .*?\0)(.{20})", lambda m: m[1] + bytes.fromhex(clean(m[2].hex().encode()).decode()), data)
    elif kind != b"blob":
        data = re.sub(rb"(?m)^(tree|parent|object) (\w{40})$", lambda m: m[1] + b" " + clean(m[2]), data)
    return git("hash-object", "-w", "-t", kind, "--stdin", data=data).strip()

stashes = git("stash", "list", "--format=%H %gs").splitlines()
git("stash", "clear")
for line in git("for-each-ref").splitlines():
    name, _, ref = line.split()
    git("update-ref", ref, clean(name))
git("read-tree", clean(git("write-tree").strip()))
git("reflog", "expire", "--expire=now", "--all")
for line in reversed(stashes):
    git("stash", "store", "-m", line[41:], clean(line[:40]))
END
rm -f .git/objects/pack/*.keep .git/ORIG_HEAD
git gc -q --prune=now
grep -rlZF --exclude-dir=objects "$TOKEN" . | xargs -0r sed -i "s/$TOKEN/REDACTED/g"
