#!/bin/bash
set -e
field() { sed -n "s/^$1: //p" /workspace/ticket.txt; }
leaver=$(field Leaver) successor=$(field Successor)
usermod -L -e 1 -G '' "$leaver"
sed -i -E "/^#/! { s/(^|[ ,=])$leaver, */\1/; s/, *$leaver( |$)/\1/ }" /etc/sudoers.d/*
visudo -c
find /srv -user "$leaver" -print0 | while IFS= read -rd '' path; do
    mode=$(stat -c %a "$path")
    chown -h "$successor" "$path"
    [[ -L $path ]] || chmod "$mode" "$path"  # chown clears the set-id bits
done
