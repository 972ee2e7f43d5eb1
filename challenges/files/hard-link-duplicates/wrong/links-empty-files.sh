declare -A first
while IFS= read -r -d '' file; do
    key="$(sha256sum < "$file") $(stat -c '%a %u %g' "$file")"
    : "${first[$key]:=$file}"
    [ "$file" -ef "${first[$key]}" ] || ln -f "${first[$key]}" "$file"
done < <(find builds -path builds/incoming -prune -o -type f -print0)
