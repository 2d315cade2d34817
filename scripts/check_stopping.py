"""Start and stop searches as fast as possible, through a pipe. See docs/uci.md.

Each must give one legal `bestmove`. On Linux the engine's resident memory is printed as it goes.
The exit status is 0 if every answer was right, and 1 if not.
"""

import argparse
import random
import re
import subprocess
import sys
import threading
from pathlib import Path

import chess

from pawnstar.lab.match.arguments import engine_command
from pawnstar.lab.match.settings import MatchError
from pawnstar.system.flags import whole_number
from pawnstar.system.text import printable

SEARCHES = ("go infinite", "go depth 40", "go movetime 60000", "go ponder wtime 60000 btime 60000")
PATIENCE = 60  # seconds


class Conversation:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin is not None and process.stdout is not None
        self.process, self.input, self.output = process, process.stdin, process.stdout

    def ask(self, *commands: str, until: str) -> list[str]:
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        try:
            print(*commands, sep="\n", file=self.input, flush=True)
            lines = []
            for line in self.output:
                lines.append(line)
                if line.startswith(until):
                    return lines
        finally:
            watchdog.cancel()
        raise ValueError(f"no {until!r} in answer to {commands}")

    def resident_memory(self) -> str:
        status = Path(f"/proc/{self.process.pid}/status")
        found = status.exists() and re.search(r"VmRSS:\s*(\d+)", status.read_text())
        return f"{int(found[1]) / 1024:.1f} MB resident" if found else "memory unknown"


def cycle(engine: Conversation, board: chess.Board, chance: random.Random) -> None:
    """Half the searches are stopped before they can begin, and half once they are under way."""
    commands = [f"position startpos moves {' '.join(map(str, board.move_stack))}"]
    commands.append(chance.choice(SEARCHES))
    lines = []
    if chance.random() < 0.5:
        lines, commands = engine.ask(*commands, until="info depth"), []
    lines += engine.ask(*commands, "stop", "isready", until="readyok")
    moves = [line.split()[1] for line in lines if line.startswith("bestmove")]
    if len(moves) != 1 or moves[0] not in map(str, board.legal_moves):
        raise ValueError(f"the best moves for {board.fen()} were {moves}")


def check(engine: Conversation, cycles: int, threads: int) -> None:
    # The table's memory becomes resident as it fills, so a large one would look like a leak.
    options = {"Hash": 1, "OwnBook": "false", "Threads": threads}
    engine.ask("uci", until="uciok")
    settings = [f"setoption name {name} value {value}" for name, value in options.items()]
    engine.ask(*settings, "isready", until="readyok")
    board, chance = chess.Board(), random.Random(1)
    for done in range(1, cycles + 1):
        cycle(engine, board, chance)
        board.push(chance.choice(list(board.legal_moves)))
        if board.ply() > 80 or board.is_game_over():
            board.reset()
        if done % 1000 == 0 or done == cycles:
            print(f"{done:,} searches, one bestmove each; {engine.resident_memory()}", flush=True)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add, default = parser.add_argument, "(default: %(default)s)"
    add("--engine", default="pawnstar", metavar="COMMAND", help=default)
    add("--cycles", type=whole_number(1, 10**9), default=10_000, help=default)
    add("--threads", type=whole_number(1, 256), default=1, help=default)
    given, pipe = parser.parse_args(arguments), subprocess.PIPE
    try:
        command = engine_command(given.engine)
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
            try:
                check(Conversation(process), given.cycles, given.threads)
            finally:
                process.kill()
    except (ValueError, OSError, MatchError) as error:
        print(f"check_stopping.py: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
