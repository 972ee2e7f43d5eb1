#!/bin/bash
# Usage: stock.sh LIST [PATTERN...]
# Reports the stock in LIST, without the items whose name matches a PATTERN.
function usage {
    echo "usage: stock.sh LIST [PATTERN...]" >&2
    exit 2
}

[[ -f $1 ]] || usage
list=$1
skip=("${@:2}")
declare -i total=0 bad=0

while IFS=: read -r name count note; do
    for pattern in "${skip[@]}"; do
        [[ $name == $pattern ]] && continue 2
    done
    if [[ ! $count =~ ^[0-9]{1,6}$ ]]; then
        echo "bad count for $name" >&2
        bad+=1
        continue
    fi
    label=${name,,}
    label=${label// /_}
    total+=10#$count
    echo "${label:0:12}"$'\t'"$((10#$count))"$'\t'"${note:--}"
done < <(grep -vE '^(#|$)' "$list" | LC_ALL=C sort)

echo "total $total"
exit $((bad > 0))
