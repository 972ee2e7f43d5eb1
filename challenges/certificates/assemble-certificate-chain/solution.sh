cd "$(mktemp -d)"
for file in /workspace/inbox/*; do
    case $file in
        *.p7b) openssl pkcs7 -in "$file" -print_certs ;;
        *) openssl x509 -in "$file" ;;
    esac
done | awk '/BEGIN/ { name = ++count ".pem" } /BEGIN/, /END/ { print > name }'

public_key=$(openssl pkey -in /workspace/server.key -pubout)
# Walk down from the root, along signatures that verify, until the server's key turns up.
descend() {
    local issuer=$1 certificate
    for certificate in $(openssl verify -partial_chain -trusted "$issuer" *.pem 2>/dev/null | sed -n 's/: OK$//p'); do
        [ "$certificate" != "$issuer" ] || continue
        if [ "$(openssl x509 -in "$certificate" -noout -pubkey)" = "$public_key" ] || descend "$certificate"; then
            echo "$certificate"
            return
        fi
    done
    return 1
}
cat $(descend /workspace/root.crt) > /workspace/fullchain.pem
