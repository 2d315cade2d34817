"""Stockfish over raw pipes, asked about many positions at a time.

A search of depth 4 takes about half a millisecond, so waiting for each answer before asking the
next question would cost as much as the searches do.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, Self

MATE = 10_000
# Questions are written before any answer is read, so they must fit in the pipe.
MOST_POSITIONS = 128

_INFO = re.compile(r" multipv (\d+) score (cp|mate) (-?\d+) nodes [^v]*v (.*)")


class Line(NamedTuple):
    """A variation: its rank among those of one depth, centipawns for the mover, and its moves."""

    rank: int
    score: int
    moves: str


def find_stockfish(name: str = "stockfish") -> str | None:
    """Look on PATH, and where Debian puts its games."""
    return shutil.which(name) or shutil.which(name, path="/usr/games")


class Stockfish:
    """One process with one thread, which makes its answers repeatable."""

    def __init__(self, program: str) -> None:
        self._process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)

    def ask(self, commands: str) -> str:
        """What the commands print. Not for `go`, which answers later."""
        return self._exchange(f"{commands}\nisready\n", b"readyok", 1)

    def search(self, questions: Sequence[tuple[str, int]], width: int) -> list[list[Line]]:
        """For each FEN and depth, the best `width` lines of every iteration, shallowest first."""
        commands = f"setoption name MultiPV value {width}\n" + "".join(
            f"position fen {fen}\ngo depth {depth}\n" for fen, depth in questions
        )
        answers = self._exchange(commands, b"bestmove", len(questions)).split("bestmove")
        return [
            [
                Line(int(rank), _centipawns(unit, int(score)), moves)
                for rank, unit, score, moves in _INFO.findall(answer)
            ]
            for answer in answers[:-1]
        ]

    def _exchange(self, commands: str, marker: bytes, count: int) -> str:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):  # The read below reports it.
            self._process.stdin.write(commands.encode())
            self._process.stdin.flush()
        answer = bytearray()
        counted = 0
        while count > 0:
            chunk = os.read(self._process.stdout.fileno(), 1 << 16)
            if not chunk:
                raise ValueError("Stockfish stopped without answering")
            answer += chunk
            whole_lines = answer.rfind(b"\n") + 1
            count -= answer.count(marker, counted, whole_lines)
            counted = whole_lines
        return answer.decode(errors="replace").replace("\r", "")


def _centipawns(unit: str, score: int) -> int:
    if unit == "cp":
        return score
    return MATE if score > 0 else -MATE
