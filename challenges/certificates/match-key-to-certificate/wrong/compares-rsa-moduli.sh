wanted=$(openssl x509 -in server.crt -noout -modulus | grep -oE '[0-9A-F]{32,}')
for key in keys/*; do
    [ "$(openssl rsa -in "$key" -noout -modulus | grep -oE '[0-9A-F]{32,}')" = "$wanted" ] && break
done
echo "ANSWER: ${key##*/}"
