# Takes the machine through several histories. Prints the first fault, or `sound`.
exec < /dev/null
export DPKG_FORCE=unsafe-io,security-mac,downgrade
fail() { echo "$story: $*"; exit; }
act() { dpkg "$@" > log 2>&1 || fail "dpkg $* fails: $(tail -4 log | tr '\n' ' ')"; }
places() { find /etc/relay* /etc/cron.d/relay* /opt/relay* /var/lib/relay* "$@" 2> /dev/null; }
state() { places -printf '%p %y %m %u %l\n' -type f -exec md5sum {} + | sort; }
holds() { [ "$(tail -1 "$1" 2> /dev/null)" = "$2" ] || fail "$1 lacks $2"; }
agree() { [ "$1" = "$2" ] || fail "$3: $(diff <(echo "$1") <(echo "$2") | grep -m2 '^[<>]' | tr '\n' ' ')"; }

begin() {
    story=$1; shift
    if ! dpkg -P relay > log 2>&1; then
        rm -f /var/lib/dpkg/info/relay.{pre,post}{inst,rm}
        dpkg --force-all -P relay > log 2>&1
    fi
    rm -rf /etc/relay* /etc/cron.d/relay* /opt/relay* /var/lib/relay*
    for version; do act -i "relay_${version}_all.deb"; done
    install -d -o nobody -m 750 /var/lib/relay
    install -o nobody -m 600 <(echo queued) /var/lib/relay/.next
    edited= added=
}
edit() {
    for file in /etc/relay.conf /etc/relay/{main,relay}.conf /etc/cron.d/relay; do
        [ ! -f $file ] || echo "# edited" >> $file
    done
    edited=yes
}
add() { echo own | tee /opt/relay/{templates,plugins}/{own,.own} > /dev/null; added=yes; }
queue() {
    holds /var/lib/relay/.next queued
    agree "$(stat -c '%U %a' /var/lib/relay{,/.next} | xargs)" "nobody 750 nobody 600" "the queue's owners or modes changed"
}
shipped() { state | grep -vE '/var/lib/relay(/| |$)|/etc/.*\.dpkg-|/\.?own|  /etc/relay/relay.conf'; }
installed() {
    queue
    if [ "$added" ]; then
        for file in /opt/relay/{templates,plugins}/{own,.own}; do holds "$file" own; done
    fi
    [ -z "$edited" ] || holds /etc/relay/relay.conf "# edited"
    agree "$(grep -v '# edited' /etc/relay/relay.conf)" "$(cat payload/etc/relay/relay.conf)" "the configuration is wrong"
    # A folder that is left only to hold the admin's plug-ins is harmless.
    agree "$(shipped | grep -v "${added:+^/opt/relay/$PLUGINS [dl] }${added:+\|}^$")" "$fresh" "the result differs from a fresh install"
}
purged() { act -P relay; agree "$(places)" "" "purging leaves files behind"; }
blocked() {
    was=$(state)
    act -i blocker.deb
    ! dpkg -i new.deb > log 2>&1 || fail "2.0 overwrote a file of another package"
    act -P blocker
    agree "$(state)" "$was" "a failed unpack changed the machine"
}

dpkg-deb -x new.deb payload 2> log || { echo "relay_2.0_all.deb is not a package"; exit; }
mkdir -p blocker/DEBIAN "blocker/opt/relay/$THEMES"
echo other > "blocker/opt/relay/$THEMES/mail.txt"
printf 'Package: blocker\nVersion: 1\nArchitecture: all\nMaintainer: Ops\nDescription: other\n' > blocker/DEBIAN/control
dpkg-deb -Znone -b blocker > log

begin "a fresh install"
act -i new.deb
story="the package"
agree "$(cd payload; find . \( -type f -exec md5sum {} + \) -o -type l -printf '%p %l\n' | sort)" "$(sort expected)" "it does not ship the files of relay-2.0"
[[ $(dpkg-query -Wf '${Version} ${Conffiles}' relay) == "2.0 "*" /etc/relay/relay.conf "* ]] || fail "its version or conffiles are wrong"
[ -x /opt/relay/relay ] || fail "relay is not executable"
fresh=$(shipped)
story="2.0 reinstalled, then removed"
edit; act -i new.deb; installed; act -r relay; queue; holds /etc/relay/relay.conf "# edited"; purged

begin "1.0 with the admin's changes, a failed unpack, then 2.0" 1.0
edit; add; blocked; act -i new.deb; installed; holds /etc/cron.d/relay.dpkg-bak "# edited"

begin "1.0, then 1.4, then 2.0 unpacked twice and configured" 1.0 1.4
act --unpack new.deb; act --unpack new.deb; act --configure relay; installed; purged

begin "1.4 with the admin's changes, removed, a failed unpack, then 2.0" 1.4
edit; add; act -r relay; blocked; act -i new.deb; installed

begin "1.0 edited and removed, then 2.0" 1.0
edit; act -r relay; act -i new.deb; installed; holds /etc/cron.d/relay.dpkg-bak "# edited"; purged

begin "1.0 edited, 2.0 unpacked and removed, then installed" 1.0
edit; act --unpack new.deb; act -r relay; queue; act -i new.deb; installed

begin "1.0, then 2.0 unpacked and purged" 1.0
act --unpack new.deb; purged
echo sound
