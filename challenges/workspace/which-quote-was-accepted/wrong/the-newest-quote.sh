#!/bin/bash
# The one named "final" was turned down.
set -euo pipefail
api=https://gmail.googleapis.com/gmail/v1/users/me/messages
newest() { curl -fsSG $api --data-urlencode "q=$1" | jq -r '.messages[0].id'; }
quotes() {
    for part in $(curl -fsS "$api/$1" | jq -r '.payload.parts[].body.attachmentId // empty'); do
        curl -fsS "$api/$1/attachments/$part" | jq -c '.data | gsub("-"; "+") | gsub("_"; "/") | @base64d'
    done
}
quotes "$(newest 'subject:cabling has:attachment')" | jq -r . | awk '/^Total/ {print "ANSWER:", $3}'
