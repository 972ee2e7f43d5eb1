"""Google, played on loopback: a proxy that demands a token, with one account behind it."""

import json
import socketserver
import threading
from urllib.parse import parse_qs

from workspace_rig import Google

from pytest_unixbench._google import login, proxy
from pytest_unixbench._google.wire import Reply, json_reply

ACCESS, REFRESH, SECRET = "access-1f9c2e7b", "refresh-8a3d5c10", "secret-4b6e0d92"
TOKEN_URI = "https://oauth2.googleapis.com/token"


class LoopbackGoogle(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.account, self.requests, self.scopes = Google(), [], login.SCOPES
        self.fault = lambda request: None
        """Gives the reply to send in place of the account's."""
        self._turn = threading.Lock()
        (folder / "authority.pem").write_bytes(proxy.identity()[0])
        address = f"http://127.0.0.1:{self.server_address[1]}"
        self.env = {
            **dict.fromkeys(("https_proxy", "HTTPS_PROXY"), address),
            **dict.fromkeys(("no_proxy", "NO_PROXY"), "127.0.0.1"),
            "REQUESTS_CA_BUNDLE": str(folder / "authority.pem"),
            "XDG_CONFIG_HOME": str(folder / "config"),
        }
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, request):
        with self._turn:
            self.requests.append(request)
            if reply := self.fault(request):
                return reply
            if request.url == TOKEN_URI:
                return self._token(parse_qs(request.body.decode()))
            if request.headers.get("authorization") != f"Bearer {ACCESS}":
                return Reply(401)
            return self.account.endpoint.answer(request)

    def _token(self, form):
        has_a_code = form.get("code") == ["granted"] and "code_verifier" in form
        if not has_a_code and form.get("refresh_token") != [REFRESH]:
            return json_reply(
                {"error": "invalid_grant", "error_description": json.dumps(form)}, 400
            )
        tokens = {"access_token": ACCESS, "refresh_token": REFRESH, "token_type": "Bearer"}
        return json_reply(tokens | {"expires_in": 3600, "scope": " ".join(self.scopes)})


class _Handler(socketserver.BaseRequestHandler):
    def handle(self):
        with self.request.makefile("rwb", buffering=0) as stream:
            proxy.serve(stream, self.server.answer)
