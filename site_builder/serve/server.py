"""Serves the last good build from memory, and tells open pages when there is news."""

import contextlib
import json
import mimetypes
import secrets
import sys
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from site_builder.core.resources import DIST
from site_builder.core.site import Site

LOOPBACK = "127.0.0.1"
_OWN_NAMES = (LOOPBACK, "localhost")
_EMPTY_PAGE = b'<!doctype html><title>Not built yet</title><link rel="icon" href="data:,"><body>'
# A copy saved from an earlier site at this address would hide every edit. This one retires it.
_RETIRING_WORKER = b"oninstall=()=>skipWaiting();onactivate=()=>registration.unregister()"


@dataclass(frozen=True)
class Preview:
    """The last good site, and what is wrong with the book as it stands."""

    site: Site = field(default_factory=Site)
    errors: str = ""
    version: str = field(default_factory=lambda: secrets.token_hex(4))


class PreviewServer(ThreadingHTTPServer):
    request_queue_size = 64
    # On Windows this option would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.preview = Preview()
        self.delay = ""  # where the build that is under way has been for a while


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        # Another site can point a name of its own at this machine, and so read a private draft.
        if self.headers.get("Host", "").partition(":")[0] not in _OWN_NAMES:
            return self.send_error(HTTPStatus.FORBIDDEN, f"Open {LOOPBACK} or localhost")
        path = unquote(urlsplit(self.path).path).removeprefix("/")
        path += "index.html" if path.endswith("/") or not path else ""
        status, kind, body = _answer(self.server.preview, self.server.delay, path)
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        with contextlib.suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the build's own messages."""


def _answer(preview: Preview, delay: str, path: str) -> tuple[HTTPStatus, str, bytes]:
    site = preview.site
    if path == "_preview/news":
        news = {"version": preview.version, "errors": preview.errors, "delay": delay}
        return HTTPStatus.OK, "application/json", json.dumps(news).encode()
    if path == "_preview/reload.js":
        return HTTPStatus.OK, "text/javascript", (DIST / "reload.js").read_bytes()
    if path == "sw.js":
        return HTTPStatus.OK, "text/javascript", _RETIRING_WORKER
    if path in site.files and not path.endswith(".html"):
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        return HTTPStatus.OK, kind, site.read(path)
    status = HTTPStatus.OK if path in site.files or not site.files else HTTPStatus.NOT_FOUND
    page = site.read(path if path in site.files else "404.html") if site.files else _EMPTY_PAGE
    script = f'<script src="/_preview/reload.js" data-version="{preview.version}"></script>'
    return status, "text/html; charset=utf-8", page + script.encode()
