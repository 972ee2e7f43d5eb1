wanted=$(openssl x509 -in server.crt -noout -pubkey)
for key in keys/*; do
    if [ "$(openssl pkey -in "$key" -pubout)" = "$wanted" ]; then
        echo "ANSWER: ${key##*/}"
    fi
done
