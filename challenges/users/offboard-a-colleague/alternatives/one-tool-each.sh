#!/bin/bash
{ read -r _ leaver; read -r _ successor; } < ticket.txt
passwd -l "$leaver"
chage -E 0 "$leaver"
for group in $(id -nG "$leaver" | cut -d' ' -f2-); do gpasswd -d "$leaver" "$group"; done
grep -rlw "$leaver" /etc/sudoers.d | xargs perl -pi -e "s/ $leaver,//"
mapfile -d '' setgid < <(find /srv -type f -perm -2000 -print0)
chown -hR --from="$leaver" "$successor" /srv
chmod g+s "${setgid[@]}"
