import json
import os
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

name = sys.argv[1]
port = int(Path(f"ports/{name}").read_text())
address = f"127.0.0.1:{port}"


class Shop(BaseHTTPRequestHandler):
    def serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with open(f"log/{name}.log", "a") as log:
            print(self.command, self.path, file=log)
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        if self.headers["Host"] != address:
            return self.reply(400, "unknown host")
        if url.path.endswith("/checkout"):
            return self.reply(303, "ordered", Location=f"http://{address}{url.path[:-8]}receipt")
        if url.path.endswith("/stock"):
            return self.reply(502, "the supplier does not answer")
        if url.path.startswith("/reports/"):
            time.sleep(int(query.get("years", 0)) * 10)
        page = {
            "request": f"{self.command} {self.path}",
            "quantity": int(query.get("quantity", 1)),
            "received": len(body),
            "client": self.headers["X-Real-IP"],
            "channel": self.headers["X-Channel"],
            "user": self.headers["X-User"],
        }
        return self.reply(200, json.dumps(page), **{"X-Build": "4.2"})

    do_GET = do_POST = do_PUT = do_DELETE = serve

    def reply(self, status, text, **headers):
        self.send_response(status)
        for header, value in {"Content-Length": len(text), **headers}.items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


Path(f"run/{name}.pid").write_text(str(os.getpid()))
ThreadingHTTPServer(("127.0.0.1", port), Shop).serve_forever()
