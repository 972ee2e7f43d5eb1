awk -v version="$(cat VERSION)" '/^## / { inside = ($2 ~ version); next } inside' CHANGELOG.md > notes.md
