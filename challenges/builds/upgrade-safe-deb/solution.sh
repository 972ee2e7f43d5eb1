set -e
themes=$(readlink relay-2.0/opt/relay/templates)
plugins=$(dpkg-deb -c released/relay_1.0_all.deb | sed -n 's/.*plugins -> //p')
default=$(md5sum < relay-2.0/etc/relay/relay.conf)
cron=$(dpkg-deb --fsys-tarfile released/relay_1.0_all.deb | tar -xO ./etc/cron.d/relay | md5sum)
tree=$(mktemp -d)/relay
cp -a relay-2.0 "$tree"
echo /etc/relay/relay.conf > "$tree/DEBIAN/conffiles"
script() { { printf '#!/bin/sh\nset -e\n'; cat; } > "$tree/DEBIAN/$1"; chmod 755 "$tree/DEBIAN/$1"; }
restore='if [ -d /var/lib/relay.kept ]; then mv -T /var/lib/relay.kept /var/lib/relay; fi'

# 1.4's prerm fails on upgrade, and dpkg then tries the new one.
script prerm < /dev/null
script preinst <<EOF
# 1.0's postrm deletes the queue on upgrade.
if [ "\$1 \$2" = "upgrade 1.0" ] && [ -d /var/lib/relay ]; then mv -T /var/lib/relay /var/lib/relay.kept; fi
if [ -L /opt/relay/plugins ]; then mv -T /opt/relay/plugins /opt/relay/plugins.kept; fi
EOF
script postinst <<EOF
[ "\$1" = configure ] || exit 0
$restore
mkdir -p /var/lib/relay
rm -f /etc/relay-hook /opt/relay/plugins.kept
for old in /etc/relay.conf /etc/relay/main.conf; do
    if [ -f \$old ] && [ "\$(md5sum < \$old)" != "$default" ]; then mv \$old /etc/relay/relay.conf; fi
    rm -f \$old
done
if [ -f /etc/cron.d/relay ] && [ "\$(md5sum < /etc/cron.d/relay)" != "$cron" ]; then
    mv /etc/cron.d/relay /etc/cron.d/relay.dpkg-bak
fi
rm -f /etc/cron.d/relay
merge() { if [ -d \$1 ] && [ ! -L \$1 ]; then cp -an \$1/. \$2; rm -r \$1; fi; }
merge /opt/relay/$plugins /opt/relay/plugins
merge /opt/relay/templates /opt/relay/$themes
ln -sfn $themes /opt/relay/templates
EOF
script postrm <<EOF
case \$1 in
abort-upgrade | abort-install)
    $restore
    if [ -L /opt/relay/plugins.kept ]; then mv -T /opt/relay/plugins.kept /opt/relay/plugins; fi ;;
remove)
    $restore
    rm -f /opt/relay/plugins.kept ;;
purge)
    rm -rf /var/lib/relay /etc/relay-hook /etc/cron.d/relay.dpkg-bak
    rmdir /opt/relay 2> /dev/null || true ;;
esac
EOF
SOURCE_DATE_EPOCH=1600000000 dpkg-deb -Zgzip -b "$tree" relay_2.0_all.deb
