#!/bin/bash
set -euo pipefail
GNUPGHOME=$(mktemp -d)
export GNUPGHOME
gpg --batch --quiet --import keys/*
rejected=
for file in downloads/*.run; do
    if status=$(gpg --batch --status-fd 1 --verify "$file.asc" "$file" 2> /dev/null) &&
        grep -q '^\[GNUPG:\] GOODSIG ' <<< "$status" &&
        grep -q "^$(awk '$2 == "VALIDSIG" { print $NF }' <<< "$status") " TRUSTED.txt; then
        continue
    fi
    rejected+=${rejected:+, }${file##*/}
done
echo "ANSWER: $rejected"
