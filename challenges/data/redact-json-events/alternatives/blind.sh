#!/usr/bin/env python3
import json

SECRET = {"password", "token", "api_key"}


def redact(value):
    if isinstance(value, dict):
        return {k: "REDACTED" if k.lower() in SECRET else redact(v) for k, v in value.items()}
    if isinstance(value, list):
        return [redact(v) for v in value]
    if isinstance(value, str):
        try:
            inner = json.loads(value)
        except ValueError:
            return value
        clean = redact(inner)
        if clean != inner:
            return json.dumps(clean)
    return value


with open("events.jsonl") as src, open("redacted.jsonl", "w") as out:
    for line in src:
        print(json.dumps(redact(json.loads(line))), file=out)
