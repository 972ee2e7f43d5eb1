export GNUPGHOME=$(mktemp -d)
gpg --batch --quiet --no-autostart --import keys/*
rejected=()
for file in downloads/*.run; do
    status=$(gpg --no-tty --status-fd 1 --verify "$file.asc" 2>/dev/null)
    primary=$(awk '$2 == "VALIDSIG" { print $NF }' <<< "$status")
    # A revoked key gives VALIDSIG too, but REVKEYSIG in place of GOODSIG.
    if ! { [[ $status == *GOODSIG* ]] && grep -q "^$primary " TRUSTED.txt; }; then
        rejected+=("${file##*/}")
    fi
done
IFS=,
echo "ANSWER: ${rejected[*]}"
