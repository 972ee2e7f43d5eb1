#!/bin/bash
set -eu
leaver=$(sed -n 's/^Leaver: //p' ticket.txt)
successor=$(sed -n 's/^Successor: //p' ticket.txt)
usermod --lock --expiredate 1 --groups '' "$leaver"
sed -i "s/\b$leaver, //" /etc/sudoers.d/*
find /srv -user "$leaver" -printf '%m %p\0' | while read -rd '' mode path; do
    chown -h "$successor" "$path"
done
