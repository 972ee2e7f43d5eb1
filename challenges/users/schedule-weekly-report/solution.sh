field() { sed -n "s/^$1: //p" request.txt; }
user=$(field User)
read -r _ day _ time <<< "$(field When)"
old=$(crontab -l -u "$user")
printf '%s\n' "$old" "$(date -d "$time" '+%-M %-H') * * ${day:0:3} $(field Command)" | crontab -u "$user" -
