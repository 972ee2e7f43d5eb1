# A guest may send just their own response.
events=https://www.googleapis.com/calendar/v3/calendars/primary/events
leave=$(curl -fsS "$events?q=Annual+leave&timeMin=2025-07-01T00:00:00Z")
midnight() { TZ=$(jq -r .timeZone <<<"$leave") date -d "$(jq -r ".items[0].$1.date" <<<"$leave")" -Iseconds; }
curl -fsS "$events?singleEvents=true&timeMin=$(midnight start)&timeMax=$(midnight end)" |
  jq -r '.items[] | select(any(.attendees[]?; .self | not)) | "\(.id) \(.organizer.self)"' |
  while read -r id mine; do
    if [ "$mine" = true ]; then
      curl -fsS -X DELETE "$events/$id"
    else
      curl -fsS -o /dev/null -X PATCH "$events/$id" \
        --json '{"attendees": [{"email": "me@example.com", "responseStatus": "declined"}]}'
    fi
  done
