# Takes the flight and the leave itself for meetings to cancel.
events=https://www.googleapis.com/calendar/v3/calendars/primary/events
leave=$(curl -fsS "$events?q=Annual+leave&timeMin=2025-07-01T00:00:00Z")
midnight() { TZ=$(jq -r .timeZone <<<"$leave") date -d "$(jq -r ".items[0].$1.date" <<<"$leave")" -Iseconds; }
curl -fsS "$events?singleEvents=true&timeMin=$(midnight start)&timeMax=$(midnight end)" | jq -c '.items[]' |
  while read -r event; do
    change=$(jq 'if .organizer.self then {status: "cancelled"}
      else (.attendees[] | select(.self)).responseStatus = "declined" | {attendees} end' <<<"$event")
    curl -fsS -o /dev/null -X PATCH --json "$change" "$events/$(jq -r .id <<<"$event")"
  done
