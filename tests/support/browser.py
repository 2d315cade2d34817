"""A real Chromium, driven over a pipe by its DevTools protocol, with real keys, clicks and taps."""

import base64
import json
import os
import select
import shutil
import subprocess
import time

PROGRAM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
FLAGS = ["--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe", "--no-first-run"]
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
TIMEOUT = 300
PHONE, LAPTOP = (390, 700), (1280, 640)
KEY_CODES = {"Enter": 13, "Tab": 9}


class Browser:
    def __init__(self, folder):
        # It reads descriptor 3 and writes 4.
        shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
        command = [*shell, PROGRAM, *FLAGS, *OFFLINE, f"--user-data-dir={folder}"]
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
        assert message.get("method") not in ("Runtime.exceptionThrown", "Log.entryAdded"), message
        self.events.append(message.get("method"))
        return message

    def open(self, path, size=LAPTOP, scheme="light"):
        (width, height), self.has_touch = size, size == PHONE
        metrics = {"width": width, "height": height, "mobile": self.has_touch}
        self.call("Emulation.setDeviceMetricsOverride", deviceScaleFactor=1, **metrics)
        self.call("Emulation.setTouchEmulationEnabled", enabled=self.has_touch)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", features=features)
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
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

    def each(self, selector, expression="innerText"):
        """Of the elements that are shown."""
        elements = f"[...document.querySelectorAll({json.dumps(selector)})]"
        shown = f"{elements}.filter((e) => e.checkVisibility({{ visibilityProperty: true }}))"
        return self.value(f"{shown}.map((e) => e.{expression})")

    def wait_for(self, selector):
        deadline = time.monotonic() + TIMEOUT
        while not self.each(selector):
            assert time.monotonic() < deadline, f"{selector} never came"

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
        self.wait_for(selector)
        place = next(i for i, each in enumerate(self.each(selector, "textContent")) if text in each)
        shown = f"[...document.querySelectorAll({json.dumps(selector)})]"
        shown += ".filter((e) => e.checkVisibility({ visibilityProperty: true }))"
        self.value(f"{shown}[{place}].scrollIntoView({{ block: 'nearest' }})")
        box = self.each(selector, "getBoundingClientRect().toJSON()")[place]
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    def click(self, *where, **how):
        """With a finger on a phone, and otherwise with the mouse."""
        self.drag(self.point(*where, **how))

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
