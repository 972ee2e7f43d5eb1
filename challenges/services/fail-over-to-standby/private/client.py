"""Sends the requests of the named groups, and prints each reply and which servers it reached."""

import json
import sys
from http.client import HTTPConnection
from pathlib import Path

REQUESTS = {
    "ordinary": [
        ("GET", "/", 0),
        ("GET", "/items/a%2Fb%20c?quantity=2&q=x%26y", 0),
        ("POST", "/cart", 300),
        ("POST", "/cart/checkout", 20),
        ("GET", "/stock", 0),
        ("GET", "/api/items/red%20hat?quantity=3&q=x%26y", 0),
        ("GET", "/api/items/why%3F", 0),
        ("PUT", "/api/photos/7", 2_000_000),
        ("DELETE", "/api/items/7", 0),
        ("POST", "/api/cart/checkout", 20),
        ("GET", "/api", 0),
        ("GET", "/reports/daily", 0),
        ("POST", "/reports/checkout", 20),
    ],
    "crashing": [
        ("GET", "/cart?quantity=two", 0),
        ("POST", "/cart?quantity=1.5", 20),
        ("PUT", "/api/cart?quantity=two", 20),
        ("GET", "/reports/daily?quantity=all", 0),
        ("GET", "/after-a-crash", 0),
    ],
    "slow": [("GET", "/reports/sales?years=9", 0), ("GET", "/after-a-timeout", 0)],
}
HEADERS = ["Location", "Content-Type", "X-Frame-Options", "X-Build", "Access-Control-Allow-Origin"]


def counts():
    logs = {name: Path(f"/workspace/log/{name}.log") for name in ("primary", "standby")}
    return {name: log.read_text().count("\n") if log.exists() else 0 for name, log in logs.items()}


seen = {}
for method, path, size in (request for group in sys.argv[1:] for request in REQUESTS[group]):
    earlier = counts()
    connection = HTTPConnection("127.0.0.1", 8080, timeout=30)
    connection.request(
        method, path, b"x" * size or None, {"Host": "shop.example.com", "X-User": "x"}
    )
    reply = connection.getresponse()
    seen[f"{method} {path}"] = {
        "status": reply.status,
        **{header: reply.getheader(header) for header in HEADERS},
        "body": reply.read().decode(errors="replace"),
        "reached": [name for name, count in counts().items() for _ in range(count - earlier[name])],
    }
print(json.dumps(seen))
