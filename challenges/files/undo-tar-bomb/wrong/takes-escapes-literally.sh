#!/bin/bash
# Near miss: the log's octal escapes are taken for part of the name.
grep -v -e '^\$ ' -e '^Renaming ' -e '/$' ~/scrollback.txt | sort -u | while IFS= read -r line; do
    name=$line
    mkdir -p ~/theme/"$(dirname "$name")"
    mv "$name" ~/theme/"$name"
    # Two backups mean that the first is the project's own file.
    if [[ -e $name.~2~ ]]; then mv "$name.~1~" "$name"; fi
    rm -f "$name".~[12]~
done
grep '/$' ~/scrollback.txt | sort -ru | xargs -d '\n' rmdir --ignore-fail-on-non-empty
