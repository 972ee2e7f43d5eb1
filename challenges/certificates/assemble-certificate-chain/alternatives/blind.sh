#!/bin/bash
set -euo pipefail
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
for file in inbox/*; do
    case $file in
        *.p7b) openssl pkcs7 -in "$file" -print_certs ;;
        *) openssl x509 -in "$file" ;;
    esac
done | awk -v dir="$tmp" '/BEGIN CERT/ { n++ } /BEGIN CERT/, /END CERT/ { print > (dir "/" n ".pem") }'

# Prints the chain from $1 up to the root, given the certificates that are already above it.
want=$(openssl pkey -in server.key -pubout)
descend() {
    local issuer=$1 cert
    shift
    for cert in "$tmp"/*.pem; do
        [[ " $* " == *" $cert "* ]] && continue
        openssl verify -no-CApath -no-CAstore -partial_chain -CAfile "$issuer" "$cert" &> /dev/null || continue
        if [ "$(openssl x509 -in "$cert" -noout -pubkey)" = "$want" ]; then
            cat "$cert" "$@"
            return
        fi
        descend "$cert" "$cert" "$@" && return
    done
    return 1
}
descend root.crt > fullchain.pem
openssl verify -show_chain -CAfile root.crt -untrusted fullchain.pem fullchain.pem
grep -c BEGIN fullchain.pem
