names=$(openssl x509 -in tls/site.crt -noout -ext subjectAltName | tail -n +2 |
    sed 's/IP Address:/IP:/g; s/ //g' | tr , '\n')
while read -r change name; do
    if [[ $name =~ ^[0-9.]+$ ]]; then entry=DNS:$name; else entry=DNS:$name; fi
    case $change in
        add) names+=$'\n'$entry ;;
        drop) names=$(grep -vxF "$entry" <<< "$names") ;;
    esac
done < changes.txt

subject=$(openssl x509 -in tls/site.crt -noout -subject -nameopt utf8,sep_multiline |
    sed -n 's|^  *|/|p' | tr -d '\n')
openssl req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout tls/next.key \
    -utf8 -subj "$subject" -addext "subjectAltName=$(paste -sd, <<< "$names")" -out tls/next.csr
chmod 600 tls/next.key
