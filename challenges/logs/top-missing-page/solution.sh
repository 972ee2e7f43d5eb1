awk '$9 == 404 { sub(/\?.*/, "", $7); print $7 }' access.log |
    sort | uniq -c | sort -rn | awk 'NR == 1 { print "ANSWER:", $2, $1 }'
