cat > path.sh <<'EOF'
path_remove() {
    rest="${PATH:+$PATH:}" kept=
    while [ -n "$rest" ]; do
        entry=${rest%%:*}
        rest=${rest#*:}
        [ "${entry%/}" = "${1%/}" ] || kept=$kept:$entry
    done
    PATH=${kept#:}
}

path_prepend() {
    path_remove "$1"
    PATH=$1${PATH:+:$PATH}
}
EOF
