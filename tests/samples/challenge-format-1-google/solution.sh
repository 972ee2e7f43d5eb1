mail=https://gmail.googleapis.com/gmail/v1/users/me/messages
id=$(curl -s "$mail?q=from:billing" | jq -r '.messages[0].id')
curl -s "$mail/$id/modify" --json '{"addLabelIds": ["STARRED"]}'
