#!/bin/bash
set -euo pipefail
cat > path.sh <<'SCRIPT'
# Source this from dash or bash. All working state is in positional parameters.

# _path_rebuild DIR START: sets PATH to START (empty, or ":ENTRY") and the entries other than DIR.
_path_rebuild() {
    case $1 in ?*/) set -- "${1%/}" "$2" ;; esac
    # $1: DIR, $2: the result so far, $3: the entries still to look at
    set -- "$1" "$2" "${PATH:+$PATH:}"
    while [ -n "$3" ]; do
        case ${3%%:*} in
            "$1" | "${1:+$1/}") set -- "$1" "$2" "${3#*:}" ;;
            *) set -- "$1" "$2:${3%%:*}" "${3#*:}" ;;
        esac
    done
    PATH=${2#:}
}

path_remove() {
    [ -z "${PATH-}" ] || _path_rebuild "${1-}" ''
}

path_prepend() {
    [ -z "${1-}" ] || _path_rebuild "$1" ":$1"
}
SCRIPT
