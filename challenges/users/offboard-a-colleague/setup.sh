#!/bin/bash
set -eu
read -r leaver namesake successor other team project < <(python3 "$(dirname "$0")/private/people.py")
printf 'Leaver: %s\nSuccessor: %s\n' "$leaver" "$successor" > ticket.txt

hash=$(openssl passwd -6 -salt example example-only)
for name in $leaver $namesake $successor $other; do useradd -m -s /bin/bash -p "$hash" "$name"; done
groupadd -U "$leaver,$namesake,$other" "$team"
groupadd -U "$successor,$leaver" "$project"
echo "$namesake, $leaver, $other ALL=(root) NOPASSWD: /usr/bin/du" > "/etc/sudoers.d/$team"
echo "User_Alias ONCALL = $leaver, $successor
ONCALL ALL=(root) NOPASSWD: /usr/bin/lsof" > /etc/sudoers.d/oncall
chmod 440 /etc/sudoers.d/*

add() { echo "$(basename "$3")" | install -o "$1" -g "$team" -m "$2" /dev/stdin "$3"; }
add "$leaver" 600 "/home/$leaver/notes.txt"
install -d -o "$leaver" -g "$team" -m 2775 "/srv/$team"
install -d -o "$other" -g "$project" -m 775 "/srv/$project"
add "$leaver" 664 "/srv/$team/Q3 plan.txt"
add "$leaver" 2755 "/srv/$team/publish" # chown clears this set-group-ID bit
add "$namesake" 664 "/srv/$team/budget.csv"
add "$leaver" 600 "/srv/$project/.env"
ln -s "/home/$leaver/notes.txt" "/srv/$project/notes"
chown -h "$leaver:$team" "/srv/$project/notes"
