#!/bin/bash
set -euo pipefail
repoint() {
    local url=https://docs.googleapis.com/v1/documents/$1 body
    body=$(curl -fsS "$url" | jq -c '{requests: [
        .body.content[].paragraph.elements[]? | . as $run | .textRun.textStyle
        | (.link.url // "" | capture("^https?://wiki[.]example[.]com/display/(?<space>[^/]+)/(?<rest>.*)")) as $old
        | .link.url = "https://kb.example.org/\($old.space | ascii_downcase)/\($old.rest)"
        | {updateTextStyle: {range: ($run | {startIndex, endIndex}), textStyle: ., fields: "*"}}
    ]} | select(.requests != [])')
    [ -z "$body" ] || curl -fsS -o /dev/null -H 'Content-Type: application/json' -d "$body" "$url:batchUpdate"
}
walk() {
    curl -fsSG https://www.googleapis.com/drive/v3/files --data-urlencode "q=$1" |
        jq -r '.files[] | "\(.id) \(.mimeType)"' | while read -r id type; do
            case $type in
                *.folder) walk "'$id' in parents" ;;
                *.document) repoint "$id" ;;
            esac
        done
}
walk "name = 'Handbook'"
