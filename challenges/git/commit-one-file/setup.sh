#!/bin/bash
set -eu
export GIT_AUTHOR_DATE='2024-03-04T09:00:00Z' GIT_COMMITTER_DATE='2024-03-04T09:00:00Z'
git init -q -b main
git config user.name 'Dana Reyes'
git config user.email dana@example.com
printf '[client]\ntimeout = 10\nretries = 3\n' > config.ini
echo 'Uploads time out on slow links.' > notes.txt
git add .
git commit -qm 'Add the client settings'
sed -i 's/timeout = 10/timeout = 60/' config.ini
echo 'TODO: ask whether retries should back off' >> notes.txt
