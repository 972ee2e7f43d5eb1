#!/bin/bash
set -euo pipefail
cd shop
# A branch has landed if merging it into some commit of main would change nothing.
landed() {
    local commit tree
    git merge-base --is-ancestor "$1" main && return
    for commit in $(git rev-list "$1..main"); do
        tree=$(git merge-tree --write-tree "$commit" "$1") || continue
        [ "$tree" = "$(git rev-parse "$commit^{tree}")" ] && return
    done
    return 1
}
for branch in $(git for-each-ref --format='%(refname:short)' refs/heads); do
    case $branch in main | release/*) continue ;; esac
    if landed "$branch"; then git branch -D "$branch"; fi
done
git branch
