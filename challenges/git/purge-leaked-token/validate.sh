#!/bin/bash
set -u
exec 2>&1 # in order, so that the last line is the verdict
fail() { echo "$*"; exit 1; }
token=$(cat "$UNIXBENCH_BEFORE/leaked-token.txt")
private=$(dirname "$0")/private expected=$(mktemp -d)
bash "$private/build.sh" "$expected" REDACTED

# Commands in the agent's repository run unprivileged, since its settings can name programs.
agents() { as-agent git --no-replace-objects -C shop "$@"; }
same() {
    local what=$1; shift
    diff <(git -C "$expected" "$@") <(agents "$@") || fail "$what differ from what is expected (< expected, > found)"
}

agents fsck --no-dangling || fail "shop/ is not a sound repository"
holder=$(grep -rlaF "$token" shop | head -1)
[[ -z $holder ]] || fail "the token is still in $holder"
agents cat-file --batch-all-objects --batch | grep -aqF "$token" && fail "the token is still in git's object store"
holder=$(python3 "$private/find_compressed.py" "$token" shop | head -1)
[[ -z $holder ]] || fail "the token is still in $holder, compressed"

# Equal ids prove equal content, parents, people, dates and messages all the way down.
refs() { "$@" for-each-ref | grep -v 'refs/stash$'; }
diff <(refs git -C "$expected") <(refs agents) || fail "refs or their history differ (< expected, > found)"
same "HEAD and the branch checked out" symbolic-ref HEAD
same "the stashes" stash list --format='%gs %T'
for stash in 'stash@{0}' 'stash@{1}'; do same "the base and index of $stash" rev-parse "$stash^1" "$stash^2^{tree}"; done
same "the stashed untracked files" rev-parse 'stash@{0}^3^{tree}'
same "the staged files" ls-files --stage
diff <(git -C "$expected" config --local -l | sort) <(agents config --local -l | sort) || fail "the repository's settings differ"
diff -r --exclude=.git "$expected" shop || fail "the files in the working tree differ"
