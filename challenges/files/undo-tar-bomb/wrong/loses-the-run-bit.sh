#!/bin/bash
# Near miss: install gives every file mode 644.
mkdir ~/theme
find . -name '*.~1~' -print0 | while IFS= read -rd '' backup; do
    name=${backup%.~1~}
    install -Dm644 "$name" ~/theme/"$name"
    if [[ -e $name.~2~ ]]; then mv "$backup" "$name"; rm "$name.~2~"; else rm "$name" "$backup"; fi
done
rm -r layouts tools assets/fonts
