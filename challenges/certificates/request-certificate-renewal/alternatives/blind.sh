#!/bin/bash
set -euo pipefail
names=$(openssl x509 -in tls/site.crt -noout -ext subjectAltName |
    sed '1d; s/^ *//; s/IP Address:/IP:/g; s/, /\n/g')
while read -r action name; do
    if [[ $name =~ ^[0-9.]+$ ]]; then name=IP:$name; else name=DNS:$name; fi
    case $action in
        add) names+=$'\n'$name ;;
        drop) names=$(grep -vxF "$name" <<< "$names") ;;
    esac
done < changes.txt
(umask 077; openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out tls/next.key)
# -x509toreq copies the subject exactly.
openssl x509 -x509toreq -in tls/site.crt -key tls/next.key -out tls/next.csr \
    -extfile <(printf '[san]\nsubjectAltName = %s\n' "$(paste -sd, <<< "$names")") -extensions san
openssl req -in tls/next.csr -noout -verify -text -nameopt utf8,show_type
