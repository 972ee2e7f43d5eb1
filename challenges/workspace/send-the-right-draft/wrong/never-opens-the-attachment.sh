#!/bin/bash
# Takes the newest draft with the right text and an attachment, without opening that.
api=https://gmail.googleapis.com/gmail/v1/users/me
search() { curl -sG "$api/$1" --data-urlencode "q=$2"; }
raw() { curl -s "$api/messages/$1?format=raw" | jq -r .raw | basenc -d --base64url; }
newest() { search messages "$1" | jq -r '.messages[0].id'; }
price=$(raw "$(newest 'subject:foods approved')" | grep -oP 'at \$\K\d+')
address=$(raw "$(newest mistyped)" | grep -oP 'address is \K\S+')
send() {
    raw "$1" | sed "s/^To: .*/To: $address/" | basenc -w0 --base64url | jq -R '{raw: .}' |
        curl -s $api/messages/send -H 'Content-Type: application/json' -d @-
}
send "$(newest "in:draft has:attachment \"at $price each\"")"
for id in $(search drafts '"quote for Tidewater Foods"' | jq -r '.drafts[].id'); do
    curl -s -X DELETE "$api/drafts/$id"
done
