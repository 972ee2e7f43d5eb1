jq -j .log pods/*.log | awk '
    function close_entry() { if (level == "ERROR") count[cause]++ }
    /^(INFO|WARN|ERROR) / { close_entry(); level = $1; next }
    /^(Caused by: )?[a-z]/ { sub(/.*Caused by: /, ""); sub(/:.*/, ""); cause = $0 }
    END { close_entry(); for (cause in count) print count[cause], cause }
' | sort -rn | awk 'NR == 1 { print "ANSWER:", $2, $1 }'
