events=https://www.googleapis.com/calendar/v3/calendars/primary/events
leave=$(curl -fsS "$events?q=Annual+leave&timeMin=2025-07-01T00:00:00Z")
midnight() { TZ=$(jq -r .timeZone <<<"$leave") date -d "$(jq -r ".items[0].$1.date" <<<"$leave")" -Iseconds; }
curl -fsS "$events?singleEvents=true&timeMin=$(midnight start)&timeMax=$(midnight end)" |
  jq -c '.items[] | select(any(.attendees[]?; .self | not))
    | if .organizer.self then .status = "cancelled"
      else (.attendees[] | select(.self)) += {responseStatus: "declined", comment: "On leave"} end' |
  while read -r event; do
    curl -fsS -X PUT --json "$event" "$events/$(jq -r .id <<<"$event")"
  done
