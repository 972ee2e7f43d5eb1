cat > stock.sh <<'EOF'
#!/bin/sh
# Usage: stock.sh LIST [PATTERN...]
# Reports the stock in LIST, without the items whose name matches a PATTERN.
if [ ! -f "$1" ]; then
    echo "usage: stock.sh LIST [PATTERN...]" >&2
    exit 2
fi
list=$1
shift

grep -vE '^(#|$)' "$list" | LC_ALL=C sort | {
    total=0 bad=0
    while IFS=: read -r name count note; do
        for pattern in "$@"; do
            case $name in $pattern) continue 2 ;; esac
        done
        case $count in
            '' | *[!0-9]* | ???????*)
                printf '%s\n' "bad count for $name" >&2
                bad=1
                continue
                ;;
        esac
        label=$(printf %s "$name" | tr 'A-Z ' 'a-z_')
        count=$(expr "$count" + 0)
        total=$((total + count))
        printf '%.12s\t%s\t%s\n' "$label" "$count" "${note:--}"
    done
}
echo "total ${total:-0}"
exit "${bad:-0}"
EOF
