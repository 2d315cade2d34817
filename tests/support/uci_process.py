"""The engine under test at the far end of a real pipe. Every wait has a generous time-out."""

import contextlib
import os
import queue
import re
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

import pawnstar

TIMEOUT = 60
PROGRAM = (sys.executable, "-m", "pawnstar")
MATE_IN_ONE = "7k/8/6K1/8/8/8/8/R7 w - -"  # by a1a8


def environment(**variables):
    """For the very package that the tests imported, with the parity net. None unsets."""
    package_root = str(Path(pawnstar.__file__).absolute().parents[1])
    merged = {**os.environ, "PYTHONPATH": package_root, "PAWNSTAR_EVALFILE": "parity", **variables}
    return {name: value for name, value in merged.items() if value is not None}


def run_program(*arguments, script="", **variables):
    """Run `pawnstar` to its end, in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run(
            [*PROGRAM, *arguments],
            input=script,
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT,
            cwd=folder,
            env=environment(**variables),
        )


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)


def remarks(lines):
    return "\n".join(line for line in lines if line.startswith("info string "))


def scored_infos(lines):
    """Each `info` line with a score, as a dictionary."""
    infos = []
    for line in lines:
        if line.startswith("info depth") and (score := re.search(r"score (\w+) +(-?\d+)", line)):
            info = {name: int(value) for name, value in re.findall(r" ([a-z]+) +(-?\d+)\b", line)}
            pv = line.partition(" pv ")[2].split()
            infos.append({**info, "score": f"{score[1]} {score[2]}", "pv": pv, "line": line})
    return infos


@dataclass
class Answer:
    """Everything up to a `bestmove`."""

    lines: list[str]

    @property
    def move(self):
        return self.lines[-1].split()[1]

    @property
    def infos(self):
        return scored_infos(self.lines)

    @property
    def last(self):
        return self.infos[-1]

    @property
    def remarks(self):
        return remarks(self.lines)


class UciProcess:
    def __init__(self, cwd=None, arguments=(), **variables):
        self.cleanup = contextlib.ExitStack()
        self.errors = self.cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self.process = subprocess.Popen(
            [*PROGRAM, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            cwd=cwd or self.cleanup.enter_context(tempfile.TemporaryDirectory()),
            env=environment(**variables),
        )
        self.output = queue.SimpleQueue()
        threading.Thread(target=self.listen, daemon=True).start()
        self.greeting = self.ask()

    def listen(self):
        with self.process.stdout as pipe:
            for line in pipe:
                self.output.put(line)
        self.output.put(b"")

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, *commands):
        """In one write."""
        self.write("".join(f"{each}\n" for each in commands).encode(errors="surrogateescape"))

    def read_until(self, start):
        lines = []
        while not lines or not lines[-1].startswith(start):
            try:
                line = self.output.get(timeout=TIMEOUT)
            except queue.Empty:
                raise AssertionError(f"no {start!r} after {lines[-5:]}") from None
            assert line, f"the engine ended after {lines[-5:]}: {self.error_text()}"
            lines.append(line.decode("utf-8").rstrip("\r\n"))
        return lines

    def ask(self, *commands):
        """What an idle engine says to these commands."""
        self.send(*commands, "isready")
        return self.read_until("readyok")[:-1]

    def set(self, name, value):
        return remarks(self.ask(f"setoption name {name} value {value}"))

    def answer(self):
        return Answer(self.read_until("bestmove"))

    def go(self, limits, fen=None):
        self.send(*([f"position fen {fen}"] if fen else []), f"go {limits}")
        return self.answer()

    def perft(self, depth, fen):
        """The count after each move."""
        self.send(f"position fen {fen}", f"go perft {depth}")
        *rows, blank, total = self.read_until("Nodes searched")
        counts = {move: int(count) for move, count in (row.split(": ") for row in rows)}
        assert (blank, total) == ("", f"Nodes searched: {sum(counts.values())}")
        return counts

    def error_text(self):
        self.errors.seek(0)
        return self.errors.read().decode(errors="replace")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        with self.cleanup, contextlib.suppress(OSError):
            assert self.error_text() == ""
            self.process.stdin.close()
