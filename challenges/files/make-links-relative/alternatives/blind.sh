#!/bin/bash
set -euo pipefail
root=/workspace/sdk
find "$root" -type l -print0 | while IFS= read -r -d '' link; do
    target=$(readlink "$link")
    case $target in
        "$root" | "$root"/*)
            ln -sfn -- "$(realpath -sm --relative-to="${link%/*}" "$target")" "$link" ;;
    esac
done
find "$root" -type l -printf '%P -> %l\n'
