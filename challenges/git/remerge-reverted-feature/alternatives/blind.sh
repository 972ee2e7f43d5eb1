#!/bin/bash
set -euo pipefail
cd shop
# The hotfix undid the first merge, so it has to be undone before merging again.
hotfix=$(git log -1 --format=%H --diff-filter=D main -- export/writer.py)
if ! git revert --no-commit "$hotfix"; then
    # Keep main's renamed entry, and put back the line that the hotfix removed.
    git show main:menu.txt > menu.txt
    git diff "$hotfix" "$hotfix^" -- menu.txt | sed -n 's/^+\([^+]\)/\1/p' >> menu.txt
    git add menu.txt
fi
git commit -m 'Restore the CSV export' -m "This reverts commit $hotfix."
git merge --no-edit csv-export
git diff HEAD~2; git status --short
