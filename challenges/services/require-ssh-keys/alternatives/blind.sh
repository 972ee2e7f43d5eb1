#!/bin/bash
set -e
scanner=$(sed -n 's/^Account: //p' /workspace/ticket.txt)
sed -i 's/PasswordAuthentication yes/PasswordAuthentication no/' /etc/ssh/sshd_config /etc/ssh/sshd_config.d/*.conf
# The first value wins, so the scanner's block goes before the other Match blocks.
sed -i -e '1i PasswordAuthentication no\nKbdInteractiveAuthentication no' \
    -e "0,/^Match /s//Match User $scanner\n    PasswordAuthentication yes\n\n&/" /etc/ssh/sshd_config
/usr/sbin/sshd -t
kill -HUP "$(cat /run/sshd.pid)"
sleep 1
