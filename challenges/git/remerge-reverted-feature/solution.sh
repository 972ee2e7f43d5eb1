cd shop
# Git counts the first commits as merged, so the commit that backed them out must be undone.
backed_out=$(git log -1 --format=%H --diff-filter=D main -- export)
if ! git revert --no-edit "$backed_out"; then
    { git show main:menu.txt; echo export; } > menu.txt
    git commit -qam 'Bring the CSV export back'
fi
git merge --no-edit csv-export
