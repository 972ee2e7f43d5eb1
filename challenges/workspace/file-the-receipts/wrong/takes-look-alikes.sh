#!/bin/bash
# Trusts from: to match the domain exactly.
api=https://gmail.googleapis.com/gmail/v1/users/me
label=$(curl -s $api/labels | jq -r '.labels[] | select(.name == "Receipts/Larkspur").id')
curl -sG $api/messages -d maxResults=500 --data-urlencode 'q=from:larkspur.example "total paid"' |
    jq --arg add "$label" '{ids: [.messages[].id], addLabelIds: [$add], removeLabelIds: ["INBOX"]}' |
    curl -s $api/messages/batchModify -H 'Content-Type: application/json' -d @-
