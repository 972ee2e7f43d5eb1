#!/bin/bash
set -euo pipefail
cd budget
# Sum the data directly, since total.sh is broken in some commits.
total() { git grep -h '' "$1" -- 'teams/*.txt' | awk '!/^#/ { t += $2 } END { print t }'; }
good=$(total approved)
for commit in $(git rev-list approved..main); do
    [ "$(total "$commit")" = "$good" ] && break
    culprit=$commit
done
echo "ANSWER: $culprit"
