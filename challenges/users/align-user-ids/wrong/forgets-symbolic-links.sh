# Record everything by name, renumber, and put it back by name.
getfacl -RPp /home /srv > /tmp/permissions

tail -n +2 server-ids.csv | while IFS=, read -r name uid gid; do
    sed -i -E "s/^($name:[^:]*):[0-9]+:[0-9]+:/\1:$uid:$gid:/" /etc/passwd
    sed -i -E "s/^($name:[^:]*):[0-9]+:/\1:$gid:/" /etc/group
done

setfacl --restore=/tmp/permissions
