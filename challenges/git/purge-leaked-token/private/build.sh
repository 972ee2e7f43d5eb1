#!/bin/bash
# build.sh FOLDER TOKEN: this seed's repository. Built with REDACTED, it is the expected result.
set -eu
token=$2 clock=1700000000
RANDOM=$UNIXBENCH_SEED
people=(Amara Bruno Chen Elif)
g() {
    clock=$((clock + RANDOM))
    local author=${people[RANDOM % 4]} committer=${people[RANDOM % 4]}
    GIT_AUTHOR_NAME=$author GIT_AUTHOR_DATE="$((clock - 900)) +0530" EMAIL=dev@example.com \
        GIT_COMMITTER_NAME=$committer GIT_COMMITTER_DATE="$clock -0300" git "$@"
}
commit() { git add -A; g commit -q --allow-empty -m "$1"; }
work() { for ((n = RANDOM % 3; n >= 0; n--)); do echo "step_$RANDOM()" >> "$1"; commit "Extend $1"; done; }

git init -q -b main "$1"; cd "$1"
git config user.name Dana; git config user.email dev@example.com
echo .env > .gitignore; work app.py
echo "TOKEN = '$token'" > settings.py; commit 'Call the payment API'
work app.py; g tag -a v1.0 -m "First release, tested with $token"
git switch -qc export; work export.py
printf 'PK\0\1%s\0%s' "$token" $RANDOM > session.bin; commit 'Record a session'
git rm -q session.bin; commit "Drop the recording: it held $token"
git switch -q main; git mv settings.py 'live settings.py'; commit 'Rename the settings'
commit 'Trigger a build'; g merge -q --no-ff export -m 'Merge the export'; git tag deployed
git switch -q --detach; work review.py; git update-ref "refs/review/$((RANDOM % 90))" HEAD
git switch -q main; work app.py; git update-ref refs/remotes/origin/main HEAD~

# The seed chooses where else the token lingers.
host=git.example.com; if ((RANDOM % 2)); then host=ci:$token@$host; fi
git remote add origin "https://$host/shop.git"
git -c pack.threads=1 repack -adq
if ((RANDOM % 2)); then for pack in .git/objects/pack/*.pack; do touch "${pack%pack}keep"; done; fi
if ((RANDOM % 2)); then echo "TOKEN=$token" > .env; else echo 'DEBUG=1' > .env; fi

echo "retry($RANDOM)" >> app.py; g stash -q -m 'Retries'
echo "curl -u $token" > probe.sh; g stash -qu -m 'Probe'
echo "staged($RANDOM)" >> app.py; git add app.py
echo "unstaged($RANDOM)" >> app.py; echo 'Ask about refunds' > todo.txt
git read-tree "$(git write-tree)" # forgets inode numbers, so that a seed always gives the same bytes
