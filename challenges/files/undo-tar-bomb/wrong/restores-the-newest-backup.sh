#!/bin/bash
# Near miss: the newest backup is the theme's file from the first run.
mkdir ~/theme
find . -name '*.~1~' -print0 | while IFS= read -rd '' backup; do
    name=${backup%.~1~}
    cp -p --parents "$name" ~/theme
    if [[ -e $name.~2~ ]]; then mv "$name.~2~" "$name"; rm "$backup"; else rm "$name" "$backup"; fi
done
rm -r layouts tools assets/fonts
