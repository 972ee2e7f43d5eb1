#!/bin/sh
set -eu

cat >> /etc/gimp/2.0/gimprc <<'END'
(check-updates no)
(color-profile-policy keep)
(import-promote-float no)
(marching-ants-speed 10000)
(undo-size 256M)
(tile-cache-size 512M)
END
# Its usual window would cover the panel.
sed -i -e 's/(position 200 100)/(position 0 0)/' -e 's/(size 1024 768)/(size 1278 742)/' \
    /etc/gimp/2.0/sessionrc
# A profile that is ready spares each sandbox a first start, which asks every plug-in what it does.
HOME=/etc/skel gimp --no-interface --batch '(gimp-quit 0)'
# Among the recent files, where its dialogs would begin, the start of a typed path is lost.
mkdir /etc/skel/.config/gtk-2.0
printf '[Filechooser Settings]\nStartupMode=cwd\n' > /etc/skel/.config/gtk-2.0/gtkfilechooser.ini
cp -r /etc/skel/.config /root/

printf '#!/bin/sh\nexec /usr/bin/gimp --no-splash "$@"\n' > /usr/local/bin/gimp
chmod +x /usr/local/bin/gimp
sed -i 's/^Exec=[^ ]*/Exec=gimp/' /usr/share/applications/gimp.desktop
echo 'gimp' > /etc/desktop/buttons/GIMP
