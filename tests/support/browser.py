"""Real browsers, driven with real keys, clicks and taps. An error in a script fails the test."""

import base64
import json
import os
import select
import shutil
import subprocess
import time
from contextlib import ExitStack

FLAGS = ["--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe", "--no-first-run"]
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
TIMEOUT = 120
PHONE, LAPTOP = (390, 700), (1280, 640)
KEY_CODES = {"Enter": 13, "Tab": 9}
WEBDRIVER_KEYS = {
    "Tab": 0xE004,
    "Enter": 0xE006,
    "Escape": 0xE00C,
    "End": 0xE010,
    "Home": 0xE011,
    "ArrowLeft": 0xE012,
    "ArrowUp": 0xE013,
    "ArrowRight": 0xE014,
    "ArrowDown": 0xE015,
}


def address_of(page):
    return page if isinstance(page, str) else page.as_uri()


class Browser:
    def each(self, selector, expression="innerText"):
        """Of the elements that are shown."""
        elements = f"[...document.querySelectorAll({json.dumps(selector)})]"
        shown = f"{elements}.filter((e) => e.checkVisibility({{ visibilityProperty: true }}))"
        return self.value(f"{shown}.map((e) => e.{expression})")

    def wait_for(self, selector, text=""):
        self.wait_until(lambda: any(text in each for each in self.each(selector, "textContent")))

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            assert time.monotonic() < deadline, f"it never came: {self.text('body')}"

    def text(self, selector):
        return " ".join(" ".join(self.each(selector)).split())

    def men(self):
        return set(self.each("[data-man]", "dataset.man"))

    def is_in_view(self, selector):
        box = self.each(selector, "getBoundingClientRect().toJSON()")[0]
        width, height = self.value("[innerWidth, innerHeight]")
        is_across = box["left"] >= 0 and box["right"] <= width
        return is_across and box["top"] >= 0 and box["bottom"] <= height

    def point(self, selector, text="", across=0.5, down=0.5):
        self.wait_for(selector, text)
        place = next(i for i, each in enumerate(self.each(selector, "textContent")) if text in each)
        shown = f"[...document.querySelectorAll({json.dumps(selector)})]"
        shown += ".filter((e) => e.checkVisibility({ visibilityProperty: true }))"
        self.value(f"{shown}[{place}].scrollIntoView({{ block: 'nearest' }})")
        box = self.each(selector, "getBoundingClientRect().toJSON()")[place]
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def click(self, *where, **how):
        """With a finger on a phone, and otherwise with the mouse."""
        self.drag(self.point(*where, **how))

    def square(self, name):
        is_flipped = self.each("#board .edge", "textContent")[0] != "8"
        across, down = ("abcdefgh".index(name[0]) + 0.5) / 8, (8.5 - int(name[1])) / 8
        return self.point("#board", "", *(abs(is_flipped - share) for share in (across, down)))


class Chromium(Browser):
    """Over a pipe, by its DevTools protocol."""

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)

    def __init__(self, folder):
        # It reads descriptor 3 and writes 4.
        shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
        command = [*shell, self.program, *FLAGS, *OFFLINE, f"--user-data-dir={folder}"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.received, self.count, self.session, self.events = b"", 0, {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def close(self):
        self.process.stdin.close()  # which tells it to quit
        self.process.wait(TIMEOUT)
        self.process.stdout.close()

    def call(self, method, **parameters):
        self.count += 1
        message = {"id": self.count, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while (answer := self.next_message()).get("id") != self.count:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def next_message(self):
        while b"\0" not in self.received:
            assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "no answer"
            part = os.read(self.process.stdout.fileno(), 1 << 20)
            assert part, "the browser is gone"
            self.received += part
        text, _, self.received = self.received.partition(b"\0")
        message = json.loads(text)
        is_refusal = b"status of 400" in text  # the board's server, of an illegal move
        is_fault = message.get("method") in ("Runtime.exceptionThrown", "Log.entryAdded")
        assert is_refusal or not is_fault, message
        self.events.append(message.get("method"))
        return message

    def open(self, path, size=LAPTOP, scheme="light"):
        (width, height), self.has_touch = size, size == PHONE
        metrics = {"width": width, "height": height, "mobile": self.has_touch}
        self.call("Emulation.setDeviceMetricsOverride", deviceScaleFactor=1, **metrics)
        self.call("Emulation.setTouchEmulationEnabled", enabled=self.has_touch)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", features=features)
        self.load("Page.navigate", url=address_of(path))

    def reload(self):
        self.load("Page.reload")

    def load(self, method, **parameters):
        self.events.clear()
        self.call(method, **parameters)
        while "Page.loadEventFired" not in self.events:
            self.next_message()

    def value(self, expression):
        """Once the page has drawn what the last action did."""
        drawn = f"new Promise(requestAnimationFrame).then(() => {expression})"
        answer = self.call(
            "Runtime.evaluate", expression=drawn, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def drag(self, start, *ends):
        if self.has_touch:
            self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[start])
            for end in ends:
                self.call("Input.dispatchTouchEvent", type="touchMove", touchPoints=[end])
            self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            return
        moves = [
            ("Pressed", start),
            *(("Moved", end) for end in ends),
            ("Released", (start, *ends)[-1]),
        ]
        for kind, point in moves:
            button = {"button": "left", "clickCount": 1}
            self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", **button, **point)

    def press(self, *keys):
        for key in keys:
            text = key if len(key) == 1 else "\r" * (key == "Enter")
            details = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **details)
            self.call("Input.dispatchKeyEvent", type="keyUp", **details)

    def screenshot(self, path):
        self.value("null")
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))


class Firefox(Browser):
    """By WebDriver BiDi, on a port of its own choosing."""

    program = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)

    def __init__(self, folder):
        from websockets.sync.client import connect

        flags = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = os.environ | {"HOME": str(folder)}
        self.process = subprocess.Popen([self.program, *flags], env=environment, **silent)
        deadline, file = time.monotonic() + TIMEOUT, folder / "WebDriverBiDiServer.json"
        while not (file.exists() and "}" in file.read_text()):
            assert time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.05)
        address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(file.read_text()))
        self.stack, self.count = ExitStack(), 0
        self.socket = self.stack.enter_context(connect(address, max_size=None, proxy=None))
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.tab = self.call("browsingContext.create", type="tab")

    def close(self):
        self.stack.close()
        self.process.terminate()
        self.process.wait(TIMEOUT)

    def call(self, method, **parameters):
        self.count += 1
        self.socket.send(json.dumps({"id": self.count, "method": method, "params": parameters}))
        while (answer := json.loads(self.socket.recv(TIMEOUT))).get("id") != self.count:
            assert answer["params"].get("level") != "error", answer
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, path, size=LAPTOP):
        self.has_touch = size == PHONE
        viewport = {"width": size[0], "height": size[1]}
        self.call("browsingContext.setViewport", viewport=viewport, **self.tab)
        self.call("browsingContext.navigate", url=address_of(path), wait="complete", **self.tab)

    def reload(self):
        self.call("browsingContext.reload", wait="complete", **self.tab)

    def value(self, expression):
        drawn = f"new Promise(requestAnimationFrame).then(() => JSON.stringify([{expression}]))"
        answer = self.call("script.evaluate", expression=drawn, awaitPromise=True, target=self.tab)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])[0]

    def perform(self, source, actions):
        self.call("input.performActions", actions=[source | {"actions": actions}], **self.tab)

    def drag(self, start, *ends):
        kind = "touch" if self.has_touch else "mouse"
        first, *moves = ({"type": "pointerMove", **point} for point in (start, *ends))
        down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
        source = {"type": "pointer", "id": kind, "parameters": {"pointerType": kind}}
        self.perform(source, [first, down, *moves, up])

    def press(self, *keys):
        values = [key if len(key) == 1 else chr(WEBDRIVER_KEYS[key]) for key in keys]
        actions = [{"type": way, "value": key} for key in values for way in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keys"}, actions)

    def screenshot(self, path):
        data = self.call("browsingContext.captureScreenshot", **self.tab)["data"]
        path.write_bytes(base64.b64decode(data))
