#!/bin/bash
set -e
field() { sed -n "s/^$1: //p" /workspace/ticket.txt; }
name=$(field Account) home=$(field Home)
useradd --system --user-group -u "$(field UID)" -G "$(field 'Extra group')" -d "$home" -s /usr/sbin/nologin "$name"
install -d -o "$name" -g "$name" -m 750 "$home"
id "$name"
