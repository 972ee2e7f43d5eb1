# Record everything by name, renumber, and put it back by name.
find /home /srv ! -type l -printf '%m\0%p\0' > /tmp/modes
find /home /srv -printf '%u:%g\0%p\0' > /tmp/owners

tail -n +2 server-ids.csv | while IFS=, read -r name uid gid; do
    sed -i -E "s/^($name:[^:]*):[0-9]+:[0-9]+:/\1:$uid:$gid:/" /etc/passwd
    sed -i -E "s/^($name:[^:]*):[0-9]+:/\1:$gid:/" /etc/group
done

xargs -0rn2 chown -h < /tmp/owners
xargs -0rn2 chmod < /tmp/modes
