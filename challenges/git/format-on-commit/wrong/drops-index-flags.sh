mkdir -p hooks

# Nothing may change until the commit exists. So this only makes a plan, for this one git process.
cat > hooks/pre-commit <<'END'
#!/bin/bash
set -eo pipefail
plan=$(git rev-parse --git-path tidy-plan)
owner="$PPID $(cut -d' ' -f22 /proc/$PPID/stat)"
base=$(git rev-parse -q --verify HEAD || git hash-object -t tree /dev/null)
printf '%s\0' "$owner" > "$plan"
git diff-index --cached -z --no-renames --ita-invisible-in-index "$base" |
    while read -rd '' _ mode before old _ && IFS= read -rd '' path; do
        [[ $mode == 100* && $path == *.conf && $before != "$old" ]] || continue
        new=$(git cat-file blob "$old" | tidy-conf | git hash-object -w --stdin) ||
            { echo "tidy-conf rejects $path" >&2; exit 1; }
        [[ $new == "$old" ]] || printf '%s %s %s\0%s\0' "$mode" "$old" "$new" "$path" >> "$plan"
    done
END

cat > hooks/post-commit <<'END'
#!/bin/bash
set -eo pipefail
export GIT_LITERAL_PATHSPECS=1
plan=$(git rev-parse --path-format=absolute --git-path tidy-plan)
[[ -f $plan ]] || exit 0
mapfile -d '' steps < "$plan"
trap 'rm -f "$plan" "$plan".*' EXIT
[[ ${steps[0]} == "$PPID $(cut -d' ' -f22 /proc/$PPID/stat)" ]] || exit 0
(( ${#steps[@]} > 1 )) || exit 0

aside() { GIT_INDEX_FILE=$plan.index git -c core.sparseCheckout=false -c index.sparse=false "$@"; }
aside read-tree HEAD
for ((at = 1; at < ${#steps[@]}; at += 2)); do
    read -r mode old new <<< "${steps[at]}"
    path=${steps[at + 1]}
    aside update-index --cacheinfo "$mode,$new,$path"
    read -r flag _ staged _ < <(git ls-files -sv -- "$path") || continue
    [[ $staged == "$old" ]] || continue
    git -c index.sparse=false update-index --add --cacheinfo "$mode,$new,$path"
    if [[ -f $path && ! -L $path && $(git hash-object -- "$path") == "$old" ]]; then
        git cat-file --filters --path="$path" "$new" > "$plan.file"
        chmod --reference="./$path" "$plan.file"
        mv -f "$plan.file" "./$path"
    fi
done
commit=$(git cat-file commit HEAD | LC_ALL=C sed "1s/.*/tree $(aside write-tree)/" |
    git hash-object -t commit -w --stdin)
git update-ref -m tidy-conf HEAD "$commit"
END
chmod +x hooks/*
