"""The HTTP server. It listens on loopback alone, and answers only its own page.

Any site that the user visits can send requests to loopback. So every address begins with a secret,
the Host must be ours (against DNS rebinding), and so must the Origin, if there is one.
"""

import json
import os
import re
import secrets
import socketserver
from collections.abc import Iterable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from itertools import chain
from pathlib import Path
from typing import Final

from pawnstar.pages.document import STAGE, document
from pawnstar.server.desk import Desk
from pawnstar.server.posts import Post

LOOPBACK: Final = "127.0.0.1"
MAX_BODY: Final = 4 << 20  # a game of 1 MiB may grow that much as JSON
FILES: Final = ("page.html", "page.css", "connection.js", "play.js", "analyse.js", "page.js")
HEADERS: Final = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name == "posix"  # on Windows it would let others share the port
    request_queue_size = 64

    def __init__(self, desk: Desk, port: int) -> None:
        try:
            super().__init__((LOOPBACK, port), Handler)
        except OSError as error:
            raise ValueError(f"cannot listen on port {port}: {error.strerror}") from None
        self.desk, self.secret, port = desk, secrets.token_urlsafe(16), self.server_address[1]
        self.address = f"http://{LOOPBACK}:{port}/{self.secret}/"
        self.hosts = [name + f":{port}" * (port != 80) for name in (LOOPBACK, "localhost")]


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30
    disable_nagle_algorithm = True

    def log_message(self, format: str, *arguments: object) -> None:
        """The terminal is the user's."""

    def handle(self) -> None:
        with suppress(OSError):  # the page has gone
            super().handle()

    def do_GET(self) -> None:
        _, secret, route = [*self.path.split("/", 2), "", ""][:3]
        host, origin = self.headers["Host"], self.headers["Origin"]
        is_ours = host in self.server.hosts and origin in (None, f"http://{host}")
        if not (is_ours and secrets.compare_digest(secret.encode(), self.server.secret.encode())):
            self.send(["Open the address that pawnstar board printed."], "text/plain", 403)
            return
        try:
            if self.command == "POST":
                self.send_json(self.answer(route, Post(self.body())))
            else:
                self.show(route)
        except ValueError as error:
            self.send([str(error)], "text/plain", HTTPStatus.BAD_REQUEST)

    do_POST = do_GET  # noqa: N815

    def body(self) -> bytes:
        length = self.headers["Content-Length"] or ""
        if not re.fullmatch("[0-9]{1,9}", length) or int(length) > MAX_BODY:
            raise ValueError(f"a request needs a length, of {MAX_BODY >> 20} MiB at most")
        return self.rfile.read(int(length))

    def answer(self, route: str, post: Post) -> object:
        desk = self.server.desk
        if report := re.fullmatch("report-([0-9]{1,9})", route):
            return desk.reports.judge(int(report[1]), post)
        with desk.news.lock:
            seen = post.whole("seen", 0, desk.news.version)
            if route == "news":
                return desk.news.wait(seen)
            if route != "act":
                raise ValueError("there is no such request")
            desk.act(post)
            return desk.news.since(seen)

    def show(self, route: str) -> None:
        desk = self.server.desk
        if not self.path.endswith("/") and not route:
            self.go_to("")
        elif not route:
            self.send([document("Pawnstar", Path(__file__).parent, *STAGE, *FILES, is_served=True)])
        elif route in ("game", "analysis", "tree"):
            with desk.news.lock:
                number = desk.reports.add(desk.subject(route))
            self.go_to(f"report-{number}")
        elif report := re.fullmatch("report-([0-9]{1,9})", route):
            parts = desk.reports.page(int(report[1]))
            self.send(chain([next(parts)], parts))  # an error must come before the headers
        elif route in ("game.pgn", "analysis.pgn"):
            with desk.news.lock:
                pgn = str(desk.subject(route.removesuffix(".pgn")))
            self.send([pgn], "text/plain")
        else:
            self.send(["There is no such page."], "text/plain", HTTPStatus.NOT_FOUND)

    def go_to(self, route: str) -> None:
        self.send([], status=HTTPStatus.SEE_OTHER, Location=f"/{self.server.secret}/{route}")

    def send_json(self, data: object) -> None:
        self.send([json.dumps(data, separators=(",", ":"))], "application/json")

    def send(
        self, parts: Iterable[str], kind: str = "text/html", status: int = 200, **more: str
    ) -> None:
        self.send_response(status)
        for name, value in (HEADERS | {"Content-Type": f"{kind}; charset=utf-8"} | more).items():
            self.send_header(name, value)
        self.end_headers()
        for part in parts:
            self.wfile.write(part.encode(errors="replace"))
