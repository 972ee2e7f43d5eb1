converted=$(mktemp)
for letter in letters/*; do
    iconv -f WINDOWS-1252 -t UTF-8 "$letter" | tr -d '\r' > "$converted"
    cat "$converted" > "$letter"
done
