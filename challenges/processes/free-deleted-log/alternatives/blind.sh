#!/bin/bash
cd /workspace || exit
declare -A seen
for fd in /proc/[0-9]*/fd/*; do
    path=$(readlink "$fd") || continue
    [[ $path == /workspace/logs/*' (deleted)' ]] || continue
    read -r links inode < <(stat -Lc '%h %d:%i' "$fd")
    # A file with another hard link is still stored here.
    [[ $links == 0 && -z ${seen[$inode]} ]] || continue
    seen[$inode]=1
    out="rescued/$(basename "${path% (deleted)}").gz"
    gzip < "$fd" > "$out" && zcat "$out" | cmp - "$fd" && truncate -s 0 "$fd" && echo "Saved $out"
done
