#!/bin/bash
set -u
exec 2>&1 # in order, so that the last line is the verdict
fail() { echo "$*"; exit 1; }
contents() { (cd "$folder" && find . -type f -printf '%P\0' | sort -z | xargs -0r sha256sum); }
prints_the_doomed() {
    local printed
    printed=$(as-agent timeout 20 /workspace/prune "$@") || fail "prune $* exited with $?"
    diff <(echo "$doomed") <(sort <<< "$printed") ||
        fail "prune $* printed the wrong names (< missing, > not due for deletion)"
}

[[ -f prune && -x prune ]] || fail "/workspace/prune is missing or not executable"
# Inside /workspace, which as-agent hands to the user that runs the script.
cd "$(mktemp -d -p /workspace)"
folder='nightly dumps'
doomed=$(python3 "$(dirname "$0")/private/dumps.py" "$folder" | sort)
everything=$(contents)
survivors=$(awk 'NR == FNR { gone[$0]; next } !(substr($0, 67) in gone)' <(echo "$doomed") - <<< "$everything")

# From inside the folder, where a script that carries on after a failed `cd` does harm.
(cd "$folder" && as-agent timeout 20 /workspace/prune /no/such/folder) && fail "prune exits with 0 for a missing folder"
(cd "$folder" && as-agent timeout 20 /workspace/prune) && fail "prune exits with 0 when given no folder"
[[ $(contents) == "$everything" ]] || fail "prune changed files though it had no folder to work on"

prints_the_doomed --dry-run "$folder"
[[ $(contents) == "$everything" ]] || fail "prune --dry-run changed files"

prints_the_doomed "$folder"
diff <(echo "$survivors") <(contents) || fail "prune left the wrong files (< lost, > not deleted)"

doomed=
prints_the_doomed "$PWD/$folder"
[[ $(contents) == "$survivors" ]] || fail "a second run of prune changed more files"
