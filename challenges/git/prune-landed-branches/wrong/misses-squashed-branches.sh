cd shop
each_commit_landed() { ! git cherry main "$1" | grep -q '^+'; }
# Squash the branch too, and ask whether main has that patch.
was_squashed() {
    each_commit_landed "$(git commit-tree -m squashed -p "$(git merge-base main "$1")" "$1^{tree}")"
}

for branch in $(git branch --format='%(refname:short)' | grep -vE '^(main$|release/)'); do
    if each_commit_landed "$branch"; then
        git branch -D "$branch"
    fi
done
