"""Drives headless Chromium through the DevTools protocol, over a pipe."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path

# Generous, because the picture is drawn in software and the machine may be busy.
TIMEOUT_SECONDS = 120

FLAGS = """
    --headless --remote-debugging-pipe --enable-gpu --ignore-gpu-blocklist --use-angle=gl-egl --mute-audio
    --autoplay-policy=document-user-activation-required --no-first-run --disable-quic --disable-sync
    --disable-background-networking --disable-component-update --disable-dev-shm-usage --no-proxy-server
""".split() + ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# Agreement is defined on Mesa's llvmpipe. Chromium's own SwiftShader rounds corners to 1/16 of a pixel,
# which loses the engine's shift of 1/64 and moves the edges of text.
LLVMPIPE = {"EGL_PLATFORM": "surfaceless", "LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}


def find_chromium() -> str | None:
    names: list[str] = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else ["chromium", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


class Navigated(RuntimeError):
    """The page was left before it answered."""


class Browser:
    def __init__(self, folder: Path):
        """`folder` gets the profile and the browser's own log."""
        (their_input, self.output), (self.input, their_output) = os.pipe(), os.pipe()
        # Chromium wants the pipe on descriptors 3 and 4, so both ends first move out of their way.
        ends: list[int] = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in (their_input, their_output)]
        # Chromium's sandbox refuses to run as root.
        flags: list[str] = FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
        with open(folder / "chromium.log", "w") as log:
            self.process = subprocess.Popen(
                [find_chromium(), *flags, f"--user-data-dir={folder / 'profile'}", "about:blank"],
                env=os.environ | LLVMPIPE,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                close_fds=False,
                preexec_fn=lambda: [os.dup2(end, 3 + index) for index, end in enumerate(ends)],
            )
        for end in (their_input, their_output, *ends):
            os.close(end)
        self.received = b""
        self.last_id = 0
        self.pages: dict[str, Page] = {}

    def close(self) -> None:
        # Chromium quits when its pipe closes.
        os.close(self.output)
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def send(self, method: str, session: str | None = None, **params) -> dict:
        self.last_id += 1
        request: dict = {"id": self.last_id, "method": method, "params": params}
        with open(self.output, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(request | ({"sessionId": session} if session else {})).encode() + b"\0")
        while (message := self.receive(method)).get("id") != self.last_id:
            if "method" in message and (page := self.pages.get(message.get("sessionId"))):
                page.notice(message["method"], message["params"])
        if "error" in message:
            kind = Navigated if message["error"]["message"] == "Inspected target navigated or closed" else RuntimeError
            raise kind(f"{method}: {message['error']}")
        return message["result"]

    def receive(self, method: str) -> dict:
        while b"\0" not in self.received:
            if not select.select([self.input], [], [], TIMEOUT_SECONDS)[0]:
                raise TimeoutError(f"Chromium does not answer {method}")
            if not (more := os.read(self.input, 1 << 20)):
                raise RuntimeError("Chromium has quit; see chromium.log")
            self.received += more
        message, self.received = self.received.split(b"\0", 1)
        return json.loads(message)


class Page:
    """A tab with storage of its own. `console` has the level and the text of everything that it logs."""

    def __init__(self, browser: Browser):
        self.browser = browser
        self.console: list[tuple[str, str]] = []
        self.context: str = browser.send("Target.createBrowserContext")["browserContextId"]
        target: dict = browser.send("Target.createTarget", url="about:blank", browserContextId=self.context)
        self.session: str = browser.send("Target.attachToTarget", flatten=True, **target)["sessionId"]
        browser.pages[self.session] = self
        for domain in ("Page", "Runtime", "Log"):
            self.send(f"{domain}.enable")

    def close(self) -> None:
        self.browser.send("Target.disposeBrowserContext", browserContextId=self.context)

    def send(self, method: str, **params) -> dict:
        return self.browser.send(method, self.session, **params)

    def notice(self, method: str, params: dict) -> None:
        if method == "Runtime.consoleAPICalled":
            words = (str(word.get("value", word.get("description"))) for word in params["args"])
            self.console.append((params["type"], " ".join(words)))
        elif method == "Runtime.exceptionThrown":
            details: dict = params["exceptionDetails"]
            self.console.append(("error", details.get("exception", {}).get("description", details["text"])))
        elif method == "Log.entryAdded":
            self.console.append((params["entry"]["level"], params["entry"]["text"]))

    def evaluate(self, script: str):
        reply: dict = self.send("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["result"].get("description", script))
        return reply["result"].get("value")

    def wait_for(self, what: str, condition):
        """Polls `condition`, a script or a function, and returns its first true value."""
        deadline: float = time.monotonic() + TIMEOUT_SECONDS / 2
        while time.monotonic() < deadline:
            # A page that reloads itself may do so during a poll. The next one asks the new page.
            with suppress(Navigated):
                # Any call also takes in the console's new lines.
                value = self.evaluate(condition if isinstance(condition, str) else "0")
                if value := (value if isinstance(condition, str) else condition()):
                    return value
            time.sleep(0.1)
        raise TimeoutError(f"gave up waiting for {what}")

    def before_load(self, script: str) -> None:
        self.send("Page.addScriptToEvaluateOnNewDocument", source=script)

    def resize(self, width: int, height: int, ratio: float = 1) -> None:
        metrics: dict = {"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **metrics)

    def become_phone(self, width: int, height: int) -> None:
        self.send("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=True)

    def key(self, kind: str, code: str, key: str | None = None) -> None:
        typed: dict = {"text": key} if key and kind == "keyDown" else {}
        self.send("Input.dispatchKeyEvent", type=kind, code=code, key=key or code, **typed)

    def press(self, code: str, key: str | None = None) -> None:
        """`key` is the character that the key types, if any."""
        self.key("keyDown", code, key)
        self.key("keyUp", code, key)

    def mouse(self, kind: str, x: float, y: float, **more) -> None:
        self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **more)

    def touch(self, kind: str, *points: tuple[float, float]) -> None:
        self.send("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y} for x, y in points])

    def screenshot(self) -> bytes:
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])
