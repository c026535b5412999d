"""Drives the system's Firefox over WebDriver BiDi: Playwright drives only a build of its own."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

TIMEOUT_SECONDS = 120


def system_firefox():
    names = [os.environ.get("SHRINKAGE_FIREFOX", "firefox-esr"), "firefox"]
    return next(filter(None, map(shutil.which, names)), None)


class Tab:
    """The two methods of a Playwright page that a smoke test needs."""

    def __init__(self, socket):
        self._socket = socket
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self._call(
            "script.evaluate",
            expression=f"Promise.resolve({expression}).then(JSON.stringify)",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(TIMEOUT_SECONDS))
        assert reply["type"] == "success", reply
        return reply["result"]


@contextmanager
def firefox_tab(profile):
    # With no name look-ups, Firefox cannot call home; the site is reached by number.
    (profile / "user.js").write_text(
        'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'
    )
    command = [system_firefox(), "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
