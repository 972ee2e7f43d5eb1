group=$(sed -n 's/^Group: //p' request.txt)
account=$(sed -n 's/^Run as: //p' request.txt)
# A command that is listed without arguments accepts any, unless "" follows it.
commands=$(grep '^/' request.txt | sed '/ /!s/$/ ""/' | paste -sd,)
echo "%$group ALL=($account) $commands" >> /etc/sudoers
visudo -c
