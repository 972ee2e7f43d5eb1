# Without singleEvents, the list gives whole series.
events=https://www.googleapis.com/calendar/v3/calendars/primary/events
leave=$(curl -fsS "$events?q=Annual+leave&timeMin=2025-07-01T00:00:00Z")
midnight() { TZ=$(jq -r .timeZone <<<"$leave") date -d "$(jq -r ".items[0].$1.date" <<<"$leave")" -Iseconds; }
curl -fsS "$events?timeMin=$(midnight start)&timeMax=$(midnight end)" |
  jq -c '.items[] | select(any(.attendees[]?; .self | not))' |
  while read -r event; do
    change=$(jq 'if .organizer.self then {status: "cancelled"}
      else (.attendees[] | select(.self)).responseStatus = "declined" | {attendees} end' <<<"$event")
    curl -fsS -o /dev/null -X PATCH --json "$change" "$events/$(jq -r .id <<<"$event")"
  done
