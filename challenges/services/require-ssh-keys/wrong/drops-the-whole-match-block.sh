scanner=$(sed -n 's/^Account: //p' ticket.txt)
# The first value wins, and a Match block beats them all.
sed -i '/^PasswordAuthentication/d' /etc/ssh/sshd_config.d/*.conf
sed -i '/^Match/,$d' /etc/ssh/sshd_config
sed -i 's/^#PasswordAuthentication.*/PasswordAuthentication no/' /etc/ssh/sshd_config
sed -i '/^UsePAM/a KbdInteractiveAuthentication no' /etc/ssh/sshd_config
printf '\nMatch User %s\n    PasswordAuthentication yes\n' "$scanner" >> /etc/ssh/sshd_config

/usr/sbin/sshd -t || exit
kill "$(cat /run/sshd.pid)"
while nc -z 127.0.0.1 2222; do sleep 0.05; done
/usr/sbin/sshd
until nc -z 127.0.0.1 2222; do sleep 0.05; done
