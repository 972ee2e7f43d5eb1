set -eu
api=https://www.googleapis.com/drive/v3/files
ids() { curl -sfG "$api" --data-urlencode "q=$1" --data-urlencode 'orderBy=modifiedTime desc' | jq -r '.files[].id'; }
patch() { curl -sf -X PATCH -H 'Content-Type: application/json' "$api/$1" -d "$2"; }

clients=$(ids "name = 'Clients'")
folder=$(ids "name = 'Harbour Lights' and '$clients' in parents")
inside="'$folder' in parents"
for id in $(ids "$inside and mimeType contains 'folder'"); do inside+=" or '$id' in parents"; done
quote=$(ids "name = 'Quote.csv' and ($inside)" | sed -n 1p)
parent=$(curl -sf "$api/$quote?fields=parents" | jq -r '.parents[0]')

patch "$folder" '{"trashed": false}'
patch "$quote?removeParents=$parent&addParents=$(ids "name = 'Reopened'")" '{}'
patch "$folder" '{"trashed": true}'
