unpack() { openssl pkcs12 -in broker.pfx -passin file:password.txt "$@"; }
unpack -nocerts -noenc | openssl pkey -out broker.key
chmod 600 broker.key
unpack -nokeys -clcerts | openssl x509 -out broker.crt
unpack -nokeys -cacerts | openssl x509 -out ca.crt
