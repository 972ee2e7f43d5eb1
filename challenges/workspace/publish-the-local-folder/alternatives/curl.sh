set -eu
api=https://www.googleapis.com/drive/v3/files
list() { curl -sfG "$api" --data-urlencode "q='$1' in parents and trashed = false"; }
named() { list "$1" | jq -r --arg name "$2" '.files[] | select(.name == $name).id'; }
send() { curl -sf -X "$1" -H 'Content-Type: application/json' "$api$2" -d "$3"; }

publish() {
    local path id name
    list "$2" | jq -r '.files[] | select(.mimeType | endswith(".document") | not) | "\(.id) \(.name)"' |
        while read -r id name; do [ -e "$1/$name" ] || send PATCH "/$id" '{"trashed": true}'; done
    for path in "$1"/*; do
        name=${path##*/} type=application/octet-stream
        [ -f "$path" ] || type=application/vnd.google-apps.folder
        id=$(named "$2" "$name")
        body=$(jq -n --arg n "$name" --arg t "$type" --arg p "$2" '{name: $n, mimeType: $t, parents: [$p]}')
        [ "$id" ] || id=$(send POST "" "$body" | jq -r .id)
        if [ -d "$path" ]; then
            publish "$path" "$id"
        elif ! curl -sf "$api/$id?alt=media" | cmp -s - "$path"; then
            curl -sf -X PATCH -H "Content-Type: $type" --data-binary "@$path" \
                "https://www.googleapis.com/upload/drive/v3/files/$id?uploadType=media"
        fi
    done
}
publish handbook "$(named "$(named root Published)" Handbook)"
