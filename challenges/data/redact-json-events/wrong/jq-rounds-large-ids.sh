jq -c 'def redact:
  if type == "object" then
    with_entries(if .key | test("^(password|token|api_key)$"; "i") then .value = "REDACTED" else .value |= redact end)
  elif type == "array" then map(redact)
  elif type == "string" and test("^\\[?\\{") then fromjson | redact | tojson
  else . end;
  redact' events.jsonl > redacted.jsonl
