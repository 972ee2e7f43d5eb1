#!/usr/bin/env python3
import json

SECRET = {"password", "token", "api_key"}


def redact(value):
    if isinstance(value, dict):
        return {key: "REDACTED" if any(name in key.lower() for name in SECRET) else redact(item) for key, item in value.items()}
    if isinstance(value, list):
        return [redact(item) for item in value]
    if isinstance(value, str) and value.startswith(("{", "[")):
        try:
            return json.dumps(redact(json.loads(value)))
        except ValueError:
            pass
    return value


with open("events.jsonl") as events, open("redacted.jsonl", "w") as copy:
    for line in events:
        print(json.dumps(redact(json.loads(line))), file=copy)
