# One line for each fact about a file or a person. By name, so that renumbering changes none.
find /home /srv -mindepth 1 -printf '%p is %M %u:%g %l\n'
find /home /srv -type f -exec md5sum {} +
getfacl -RPps /home /srv | awk '/^# file/ { file = substr($0, 9) } /^[a-z]/ { print file, "has", $0 }'
for name in @PEOPLE@; do
    echo "$name has the primary group $(id -gn "$name")"
    id -Gn "$name" | tr ' ' '\n' | sed "s/^/$name is in /"
    getent passwd "$name" | cut -d: -f1,6,7
done
