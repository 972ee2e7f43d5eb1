find "$PWD/sdk" -type l \( -lname "$PWD/sdk" -o -lname "$PWD/sdk*" \) -print0 |
    while IFS= read -r -d '' link; do
        # Without -s, realpath would follow the links along the way.
        target=$(realpath -m -s --relative-to="${link%/*}" "$(readlink "$link")")
        ln -sfn "$target" "$link"
    done
