"""A plain static host on loopback: a sub-path, no special headers, and 404.html as Pages has it."""

import threading
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUB_PATH = "/course/book/"


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        for prefix, folder in self.server.mounts.items():
            if path.startswith(prefix):
                self.directory = str(folder)
                return super().translate_path(path[len(prefix) - 1 :])
        return ""

    def send_head(self):
        self.server.requests.append(self.path)
        if self.server.moved_to:
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", self.server.moved_to + self.path)
            return self.end_headers()
        del self.headers["If-Modified-Since"]  # two versions may be built in the same second
        return super().send_head()

    def send_error(self, code, message=None, explain=None):
        page = Path(self.directory, "404.html")
        if code != HTTPStatus.NOT_FOUND or not page.is_file():
            return super().send_error(code, message, explain)
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.read_bytes())

    def end_headers(self):
        for header in self.server.headers.items():
            self.send_header(*header)
        super().end_headers()

    def handle(self):
        with suppress(ConnectionError):  # a page may close in the middle of a download
            super().handle()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """`url` is the folder's address, `mounts` maps sub-paths to folders, `requests` logs paths."""

    request_queue_size = 64

    def __init__(self, folder, sub_path):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.mounts = {sub_path: folder}
        self.requests = []
        self.headers = {}
        self.moved_to = None  # an origin to redirect everything to
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + sub_path

    def stop(self):
        """Go off the air, as for a reader with no network."""
        self.shutdown()
        self.server_close()


@contextmanager
def hosted(folder, sub_path=SUB_PATH):
    host = Host(folder, sub_path)
    threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield host
    finally:
        host.stop()
