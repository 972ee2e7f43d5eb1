find "$PWD/sdk" -type l \( -lname "$PWD/sdk" -o -lname "$PWD/sdk/*" \) -print0 |
    while IFS= read -r -d '' link; do
        target=$(realpath -m --relative-to="${link%/*}" "$(readlink "$link")")
        ln -sfn "$target" "$link"
    done
