group=$(sed -n 's/^Group: //p' request.txt)
account=$(sed -n 's/^Run as: //p' request.txt)
commands=$(grep '^/' request.txt | paste -sd,)
echo "%$group ALL=($account) $commands" >> /etc/sudoers
visudo -c
