converted=$(mktemp)
for letter in letters/*; do
    iconv -f ISO-8859-1 -t UTF-8 "$letter" | tr -d '\r' > "$converted"
    cat "$converted" > "$letter"
done
