field() { sed -n "s/^$1: //p" ticket.txt; }
name=$(field Account)
useradd -r -u "$(field UID)" -U -G "$(field 'Extra group')" -d "$(field Home)" -s /usr/sbin/nologin "$name"
install -d -m 750 "$(field Home)"
