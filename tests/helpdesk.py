"""A webhook's receiver, which fails until it is told to work."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, is_working = self.rfile.read(int(self.headers["Content-Length"])), self.server.is_working
        if is_working:
            self.server.taken.append((self.headers, body))
        self.send_response(204 if is_working else 500)
        self.end_headers()


class Helpdesk(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.taken, self.is_working = f"http://127.0.0.1:{self.server_port}", [], False
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *details):
        self.shutdown()
        super().__exit__(*details)
