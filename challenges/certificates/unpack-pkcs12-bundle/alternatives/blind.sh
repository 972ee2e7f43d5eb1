#!/bin/bash
set -euo pipefail
unpack() { openssl pkcs12 -in broker.pfx -passin file:password.txt "$@"; }
(umask 077; unpack -nocerts -nodes | openssl pkey -out broker.key)
unpack -nokeys -clcerts | openssl x509 -out broker.crt
unpack -nokeys -cacerts | openssl x509 -out ca.crt
openssl verify -CAfile ca.crt broker.crt
