set -e
umask 022
cd spoolwatch
root=$(mktemp -d)/root
install -Dm755 spoolwatch.sh "$root/usr/bin/spoolwatch"
install -Dm640 spoolwatch.conf "$root/etc/spoolwatch/spoolwatch.conf"
install -Dm644 -t "$root/usr/share/spoolwatch" filters/*.jq
mkdir "$root/DEBIAN"
echo /etc/spoolwatch/spoolwatch.conf > "$root/DEBIAN/conffiles"
cat > "$root/DEBIAN/control" <<END
Package: spoolwatch
Version: $(awk '/^[0-9]/ && !/not released/ { print $1; exit }' CHANGELOG)-1
Architecture: all
Maintainer: Ops <ops@example.com>
Depends: jq (>= $(grep -oP 'version \K[0-9.]+' PACKAGING.md))
Description: Filter the jobs in a spool
END
SOURCE_DATE_EPOCH=1700000000 dpkg-deb -Zgzip --build "$root" ../spoolwatch.deb
rm -r "$root"
