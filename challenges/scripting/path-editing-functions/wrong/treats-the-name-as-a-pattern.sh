cat > path.sh <<'EOF'
path_remove() {
    local rest="${PATH:+$PATH:}" kept= entry
    while [ -n "$rest" ]; do
        entry=${rest%%:*}
        rest=${rest#*:}
        case ${entry%/} in ${1%/}) ;; *) kept=$kept:$entry ;; esac
    done
    PATH=${kept#:}
}

path_prepend() {
    path_remove "$1"
    PATH=$1${PATH:+:$PATH}
}
EOF
