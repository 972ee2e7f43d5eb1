#!/bin/bash
set -e
field() { sed -n "s/^$1: //p" /workspace/request.txt; }
user=$(field User)
read -r _ day _ time < <(field When)
line="$(date -d "$time" '+%-M %-H') * * $(date -d "$day" +%w) $(field Command)"
old=$(crontab -u "$user" -l)
printf '%s\n' "$old" "$line" | crontab -u "$user" -
crontab -u "$user" -l
