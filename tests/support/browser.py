"""Drives headless Chromium over its DevTools pipe, which needs no port and no library."""

import json
import os
import select
import subprocess
from contextlib import contextmanager

_TIMEOUT = 60
_FLAGS = (
    *("--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run"),
    "--no-sandbox",  # Chromium does not start as root otherwise, and CI containers run as root.
    *("--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"),
)


@contextmanager
def open_browser(program, profile):
    # Chromium reads commands from descriptor 3 and answers on 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", program, f"--user-data-dir={profile}"]
    with subprocess.Popen([*command, *_FLAGS], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Browser(process)
            process.stdin.close()
            process.wait(_TIMEOUT)
        finally:
            process.kill()


class Browser:
    def __init__(self, process):
        self._process = process
        self._unread = b""
        self._events = []
        self._session = {}
        target = self._send("Target.createTarget", url="about:blank")
        self._session = self._send("Target.attachToTarget", **target, flatten=True)
        self._send("Page.enable")
        self._send("Network.enable")
        # The page's policy would hide a mistake in its escaping.
        self._send("Page.setBypassCSP", enabled=True)

    def visit(self, path, scheme="light", width=1280):
        self._send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self._send(
            "Emulation.setDeviceMetricsOverride", width=width, height=900, deviceScaleFactor=1, mobile=False
        )
        self._events.clear()
        self._send("Page.navigate", url=path.as_uri())
        while not any(event["method"] == "Page.loadEventFired" for event in self._events):
            self._receive()

    @property
    def requests(self):
        sent = [event for event in self._events if event["method"] == "Network.requestWillBeSent"]
        return [event["params"]["request"]["url"] for event in sent]

    def evaluate(self, expression):
        answer = self._send("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def each(self, selector, expression="it.innerText"):
        """The expression's value for each element `it` that the selector finds."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(it => {expression})"
        )

    def _send(self, method, **params):
        message = {"id": 1, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while "id" not in (answer := self._receive()):
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], _TIMEOUT)[0], "Chromium does not answer"
            more = os.read(self._process.stdout.fileno(), 2**16)
            assert more, "Chromium has ended"
            self._unread += more
        text, _, self._unread = self._unread.partition(b"\0")
        message = json.loads(text)
        if "method" in message:
            self._events.append(message)
        return message
