#!/bin/bash
set -e
cd /workspace
group=$(sed -n 's/^Group: //p' request.txt)
account=$(sed -n 's/^Run as: //p' request.txt)
# sudoers.d is switched off, and switching it on would revive an old rule.
new=$(mktemp)
cp /etc/sudoers "$new"
grep '^/' request.txt | while read -r command args; do
    echo "%$group ALL=($account) $command ${args:-\"\"}"
done >> "$new"
visudo -cf "$new"
install -m 440 "$new" /etc/sudoers
rm "$new"
tail -6 /etc/sudoers
