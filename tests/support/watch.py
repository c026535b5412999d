"""Notes what no page of ours may do: log an error, throw, or ask anything of another host."""

import re
from urllib.parse import urlsplit

_LOCAL_SCHEMES = ("file", "data", "blob", "about")


class Watch:
    def __init__(self, context):
        self._errors = []
        self._allowed = []
        self._strays = []
        context.on("console", self._on_console)
        context.on("weberror", lambda thrown: self._errors.append(f"uncaught: {thrown.error}"))
        context.on("request", self._on_request)

    def allow(self, pattern):
        """Expect console errors that match a regular expression, such as a blocked request's."""
        self._allowed.append(pattern)

    def faults(self):
        return self._strays + [
            error
            for error in self._errors
            if not any(re.search(pattern, error) for pattern in self._allowed)
        ]

    def _on_console(self, message):
        if message.type == "error":
            self._errors.append(f"console: {message.text} ({message.location['url'][:200]})")

    def _on_request(self, request):
        address = urlsplit(request.url)
        if address.scheme not in _LOCAL_SCHEMES and address.hostname != "127.0.0.1":
            self._strays.append(f"a request left the site: {request.url}")
