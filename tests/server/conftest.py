import http.client
import json
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from uci_process import environment


class Board:
    """`pawnstar board`, and a client that does as its page does."""

    def __init__(self, folder, *arguments):
        command = [sys.executable, "-m", "pawnstar", "board", "--no-open", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        variables = environment(PAWNSTAR_EVALFILE=None)
        self.process = subprocess.Popen(command, cwd=folder, env=variables, **pipes)
        self.address = self.process.stdout.readline().rpartition(" ")[2].strip()
        assert self.address, self.process.communicate()
        self.url, self.parts, self.seen = urlsplit(self.address), {}, 0

    def request(self, route, body=None, **headers):
        connection = http.client.HTTPConnection(self.url.netloc, timeout=120)
        path = route if route.startswith("/") else self.url.path + route
        connection.request("GET" if body is None else "POST", path, body, headers)
        answer = connection.getresponse()
        text = answer.getheader("Location") or answer.read().decode()
        connection.close()
        return answer.status, text

    def act(self, action, route="act", **details):
        """Gives the refusal, if there is one."""
        body = json.dumps({"action": action, "seen": self.seen, **details})
        status, text = self.request(route, body)
        if status != 200:
            return text
        self.seen = json.loads(text)["version"]
        self.parts |= json.loads(text)["parts"]
        return None

    def wait_for(self, name, condition=bool):
        for _ in range(2000):
            if self.parts.get(name) and condition(self.parts[name]):
                return self.parts[name]
            self.act("", "news")
        raise AssertionError(self.parts)

    def new_game(self, side="white", level=0, clock="", start="usual"):
        return self.act("new game", side=side, level=level, clock=clock, start=start)

    def end(self):
        self.process.send_signal(signal.SIGINT)
        said, errors = self.process.communicate(timeout=60)
        assert errors == ""
        return said


@pytest.fixture
def start(tmp_path):
    boards = []

    def start(*arguments):
        boards.append(Board(tmp_path, *arguments))
        return boards[-1]

    yield start
    for board in boards:
        if board.process.returncode is None:
            board.end()
