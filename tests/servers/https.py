"""An HTTPS server on loopback, on which the doubles of web services are built."""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.servers.tls import LOOPBACK, free_port


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes


@dataclass
class Response:
    status: int
    body: bytes | dict = b""
    headers: dict = field(default_factory=dict)


class Https:
    """A subclass gives `answer(request)`: a Response, or None to hang up."""

    def __init__(self, tls):
        self.tls, self.port = tls, free_port()
        self.url = f"https://{LOOPBACK}:{self.port}"
        self.requests = []
        self._server = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self._server = ThreadingHTTPServer((LOOPBACK, self.port), _Handler)
        self._server.socket = self.tls.server_context().wrap_socket(self._server.socket, server_side=True)
        self._server.double, self._server.connections = self, []
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            for connection in self._server.connections:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
        self._server = None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.append(self.connection)
        with suppress(OSError):
            super().handle()

    def do_GET(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, unquote(url.path), dict(parse_qsl(url.query)), self.headers, body)
        self.server.double.requests.append(request)
        if (response := self.server.double.answer(request)) is None:
            self.close_connection = True
            return
        content = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for name, value in {**response.headers, "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_PUT = do_DELETE = do_GET

    def log_message(self, *_):
        pass
