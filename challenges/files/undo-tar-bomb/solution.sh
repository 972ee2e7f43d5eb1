#!/bin/bash
set -eu
# The log lists each member twice, with octal escapes for bytes outside ASCII.
grep -v -e '^\$ ' -e '^Renaming ' -e '/$' ~/scrollback.txt | sort -u | while IFS= read -r line; do
    printf -v name %b "${line//\\/\\0}"
    mkdir -p ~/theme/"$(dirname "$name")"
    mv "$name" ~/theme/"$name"
    # Two backups mean that the first is the project's own file.
    if [[ -e $name.~2~ ]]; then mv "$name.~1~" "$name"; fi
    rm -f "$name".~[12]~
done
grep '/$' ~/scrollback.txt | sort -ru | xargs -d '\n' rmdir --ignore-fail-on-non-empty
