#!/bin/bash
# Takes the first page for the whole result.
api=https://gmail.googleapis.com/gmail/v1/users/me
label=$(curl -s $api/labels | jq -r '.labels[] | select(.name == "Receipts/Larkspur").id')
curl -sG $api/messages --data-urlencode 'q=from:larkspur.example -from:cafe -from:example.net -unsubscribe' |
    jq --arg add "$label" '{ids: [.messages[].id], addLabelIds: [$add], removeLabelIds: ["INBOX"]}' |
    curl -s $api/messages/batchModify -H 'Content-Type: application/json' -d @-
