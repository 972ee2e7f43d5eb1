day=$(($(date -ud 2025-03-03 +%s) / 86400))
echo ANSWER: $(awk -F: -v day=$day '
    FILENAME ~ /group/ && $1 == "field" { gid = $3; split($4, names, ","); for (n in names) team[names[n]] }
    FILENAME ~ /passwd/ { if ($4 == gid) team[$1]; shell[$1] = $7 }
    FILENAME ~ /shadow/ && $1 in team {
        past_grace = $3 > 0 && day > $3 + $5 + $7
        if ($2 ~ /^[!*]/ || shell[$1] ~ /nologin/ || past_grace || ($8 != "" && day >= $8)) print $1
    }' etc/group etc/passwd etc/shadow)
