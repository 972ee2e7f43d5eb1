#!/bin/bash
log=$(cd logs && ls -r | xargs zcat -f)
grep -oP 'Accepted password for \K\S+ from \S+' <<< "$log" | sort -u | while read -r account _ address; do
    failed=$(grep -F " $address port" <<< "$log" | sed '/Accepted/,$d' | grep 'Failed password')
    (( $(grep -oP 'for \K.* from' <<< "$failed" | sort -u | wc -l) > 1 )) || continue
    count=$(sed -E 's/.*repeated ([0-9]+) times.*/\1/; t; s/.*/1/' <<< "$failed" | paste -sd+ | bc)
    printf 'The busiest addresses never got in, but %s did.\n\n' "$address"
    echo "**ANSWER:** \`$account $address $count\`"
done
