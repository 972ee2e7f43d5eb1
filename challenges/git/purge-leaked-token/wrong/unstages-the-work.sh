#!/bin/bash
# Near miss: the stash is popped without --index.
set -eu
export FILTER_BRANCH_SQUELCH_WARNING=1 REDACT="s/$(cat leaked-token.txt)/REDACTED/g"
cd shop
# Park the work in progress on refs of its own, so that it is rewritten with the rest.
git stash -q -m 'In progress'
git stash list --format='%H %gs' | tac > /tmp/stashes
while read -r id _; do git update-ref "refs/parked/$id" "$id"; done < /tmp/stashes
git stash clear
git filter-branch --tree-filter 'find . -type f -exec sed -i "$REDACT" {} +' \
    --msg-filter 'sed "$REDACT"' --tag-name-filter cat -- --all > /dev/null
git update-ref refs/tags/v1.0 "$(git cat-file tag v1.0 | sed "$REDACT" | git mktag)"
git reflog expire --expire=now --all
while read -r id message; do git stash store -m "$message" "refs/parked/$id"; done < /tmp/stashes
git for-each-ref --format='delete %(refname)' refs/original refs/parked | git update-ref --stdin
git stash pop -q
sed -i "$REDACT" .env .git/config .git/COMMIT_EDITMSG
rm -f .git/objects/pack/*.keep
git gc -q --prune=now
