#!/bin/bash
# Renames nothing: makes the missing labels, and moves one message at a time.
api=https://gmail.googleapis.com/gmail/v1/users/me
post() { curl -s "$api/$1" -H 'Content-Type: application/json' -d "$2"; }
labels() { curl -s $api/labels | jq -r '.labels[] | [.id, .name] | @tsv'; }
id_of() { labels | grep -iP "\t\Q$1\E$" | cut -f1; }
labels | grep -P '\t(Customers/|Client - |client-)' | while read -r old name; do
    name=$(sed -E 's,^(Customers/|Client - |client-),Clients/,; s/-/ /g' <<< "$name")
    new=$(id_of "$name")
    [ "$new" ] || new=$(post labels "{\"name\": \"$name\"}" | jq -r .id)
    for id in $(curl -s "$api/messages?labelIds=$old&includeSpamTrash=true" | jq -r '.messages[]?.id'); do
        post "messages/$id/modify" "{\"addLabelIds\": [\"$new\"]}" > /dev/null
    done
    curl -s -X DELETE "$api/labels/$old"
done
curl -s -X DELETE "$api/labels/$(id_of Customers)"
