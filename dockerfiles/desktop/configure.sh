#!/bin/sh
set -eu

# Only noVNC's pages are wanted, not the 250 MB of servers that its package depends on.
cd "$(mktemp -d)"
apt-get -o APT::Sandbox::User=root download novnc
dpkg -x novnc_*.deb .
mv usr/share/novnc /usr/share/novnc
rm -r "$PWD"
cd /

# One workspace, so that no turn of the wheel hides every window; and no animation to wait for.
sed -i -e 's|<number>4</number>|<number>1</number>|' \
    -e 's|<animateIconify>yes|<animateIconify>no|' /etc/xdg/openbox/rc.xml

mkdir -p /etc/gtk-2.0 /etc/gtk-3.0
cat > /etc/gtk-2.0/gtkrc <<'END'
gtk-cursor-blink = 0
gtk-enable-animations = 0
gtk-icon-theme-name = "Adwaita"
END
cat > /etc/gtk-3.0/settings.ini <<'END'
[Settings]
gtk-cursor-blink = false
gtk-enable-animations = false
END
cat >> /etc/X11/app-defaults/XTerm <<'END'
*faceName: DejaVu Sans Mono
*faceSize: 11
*selectToClipboard: true
END
cat > /etc/xdg/mimeapps.list <<'END'
[Default Applications]
text/plain=org.xfce.mousepad.desktop
application/json=org.xfce.mousepad.desktop
application/x-zerosize=org.xfce.mousepad.desktop
inode/directory=pcmanfm.desktop
END
rm /usr/share/applications/vim.desktop # it would take source files from the editor
update-desktop-database
sed -i 's/^\[config\]/&\nterminal=xterm/' /etc/xdg/libfm/libfm.conf

# A button on the panel for each file here: its name, and the command in it.
mkdir -p /etc/desktop/buttons
echo 'pcmanfm /workspace' > /etc/desktop/buttons/Files
echo 'mousepad' > /etc/desktop/buttons/Editor
echo 'xterm' > /etc/desktop/buttons/Terminal
