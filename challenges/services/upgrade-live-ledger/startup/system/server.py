"""Order ledger. Orders are kept in $LEDGER_JOURNAL, and receipts signed with $LEDGER_KEY.

1.4  A line of the journal is `ID AMOUNT`. A later line for the same id is a correction.
2.0  A line is JSON, {"id": ID, "cents": INTEGER}, and ids are unique. Convert the journal first.
"""

import hmac
import json
import os
import re
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

VERSION = Path(__file__).resolve().parent.name
journal = Path(os.environ["LEDGER_JOURNAL"]).open("a+")


def orders():
    journal.seek(0)
    if VERSION == "1.4":
        return dict(re.findall(r"(?m)^(\w{8}) (\d+\.\d\d)$", journal.read()))
    rows = [json.loads(line) for line in journal]
    found = {row["id"]: f"{row['cents'] // 100:d}.{row['cents'] % 100:02d}" for row in rows}
    if len(found) < len(rows):
        raise ValueError("the journal has an id twice")
    return found


def receipt(order):
    return hmac.new(os.environ["LEDGER_KEY"].encode(), order.encode(), "sha256").hexdigest()[:16]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        match self.path.split("/"):
            case ["", "version"]:
                self.reply(200, VERSION)
            case ["", "orders", order, proof] if order in orders() and proof == receipt(order):
                self.reply(200, orders()[order])
            case _:
                self.reply(404, "not found")

    def do_POST(self):
        amount = Decimal(self.rfile.read(int(self.headers["Content-Length"])).decode())
        order = os.urandom(4).hex()
        row = json.dumps({"id": order, "cents": int(amount * 100)})
        print(f"{order} {amount:.2f}" if VERSION == "1.4" else row, file=journal, flush=True)
        self.reply(201, f"{order} {receipt(order)}")

    def reply(self, status, text):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(f"{text}\n".encode())


orders()
HTTPServer(("127.0.0.1", int(os.environ["LEDGER_PORT"])), Handler).serve_forever()
