#!/bin/bash
set -euo pipefail
want=$(openssl x509 -in server.crt -noout -pubkey)
for key in keys/*; do
    if [ "$(openssl pkey -in "$key" -pubout)" = "$want" ]; then echo "ANSWER: ${key##*/}"; fi
done
