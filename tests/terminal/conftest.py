import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import pawnstar

TIMEOUT = 120


class Program:
    """The real program, in a folder of its own, with the evaluator that is quickest to start."""

    def __init__(self, folder):
        self.folder = folder
        self.started = []
        unwanted = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "COLORTERM", "TTY_COMPATIBLE")
        self.environment = {name: os.environ[name] for name in os.environ if name not in unwanted}
        self.environment |= {"PYTHONPATH": str(Path(pawnstar.__file__).parents[1])}
        self.environment |= {"LC_ALL": "C.UTF-8", "TERM": "xterm-256color"}

    def start(self, command, *words, environment=(), **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [sys.executable, "-m", "pawnstar", command, "--eval", "classical", *words],
            cwd=self.folder,
            env=self.environment | dict(environment),
            encoding="utf-8",
            **pipes | streams,
        )
        self.started.append(process)
        return process

    def run(self, *words, typed="", status=0, **settings):
        process = self.start(*words, **settings)
        output, errors = process.communicate(typed, timeout=TIMEOUT)
        assert "Traceback" not in errors
        assert process.returncode == status, errors
        return output, errors

    def disk_of(self, size):
        """Settings under which no file can grow past `size`, as on a full disk."""
        import resource

        return {
            "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
            "environment": {"PYTHONDONTWRITEBYTECODE": "1"},  # or it would be kept half written
        }

    def wait_for(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            time.sleep(0.02)

    def wait_for_text(self, name, text):
        path = self.folder / name
        self.wait_for(lambda: path.exists() and text in path.read_text(encoding="utf-8"))


@pytest.fixture
def program(tmp_path):
    program = Program(tmp_path)
    yield program
    for process in program.started:
        process.kill()
        process.wait()
        for stream in filter(None, (process.stdin, process.stdout, process.stderr)):
            with contextlib.suppress(OSError):
                stream.close()


@pytest.fixture
def window(program):
    """Starts the program at a terminal of 80 x 24."""
    termios = pytest.importorskip("termios")
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    os.set_blocking(master, False)

    class Window:
        received = b""

        def start(self, *words, **settings):
            return program.start(*words, stdin=slave, stdout=slave, stderr=slave, **settings)

        def type(self, text):
            os.write(master, text.encode())

        def text(self):
            with contextlib.suppress(BlockingIOError):
                while True:
                    self.received += os.read(master, 65536)
            return self.received.decode(errors="ignore")

        def expect(self, text):
            program.wait_for(lambda: text in self.text())

    yield Window()
    os.close(master)
    os.close(slave)
