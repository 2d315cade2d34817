"""Measure the engine's speed, as ratios to a yardstick that is run in turn with it.

The original cannot be installed everywhere, so the yardstick is Stockfish 15.1. A ratio is the
median of the rounds, with the lowest and highest beside it.
"""

import argparse
import os
import platform
import random
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Final, TypeAlias

import chess
import chess.engine
import chess.pgn

from pawnstar import Engine, Limits, Position

Command: TypeAlias = list[str]
Measure: TypeAlias = Callable[[], float]

# Not the start, so that no book move gets in the way.
MIDDLEGAME: Final = "fen r1bq1rk1/pp2ppbp/2np2p1/2n5/P3PP2/N1P2N2/1PB3PP/R1B1QRK1 b - -"
GAMES: Final = Path(__file__).parents[1] / "tests" / "reference" / "weak-games.pgn"
SEARCH_MILLISECONDS: Final = 3000


class Conversation:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def ask(self, commands: str, answer: str) -> str:
        """Everything said up to the line that starts with `answer`."""
        assert self.process.stdin is not None and self.process.stdout is not None
        print(commands, file=self.process.stdin, flush=True)
        said = ""
        for line in self.process.stdout:
            said += line
            if line.startswith(answer):
                return said
        sys.exit(f"benchmark: {self.process.args!r} ended without saying {answer}")


@contextmanager
def talking_to(command: Command) -> Iterator[Conversation]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        conversation = Conversation(process)
        conversation.ask("uci\nisready", "readyok")
        yield conversation


def bench_speed(command: Command, *arguments: str, **variables: str) -> Measure:
    def measure() -> float:
        environment = os.environ | {"PAWNSTAR_EVALFILE": "parity"} | variables
        done = subprocess.run(
            [*command, "bench", *arguments], env=environment, capture_output=True, check=True
        )
        speeds = re.findall(
            rb"Nodes/second *: (\d+)|nodes (\d+) nps\s*\Z", done.stderr + done.stdout
        )
        return float(b"".join(speeds[-1]))

    return measure


def perft_speed(command: Command) -> Measure:
    def measure() -> float:
        with talking_to(command) as engine:
            started = time.perf_counter()
            nodes = int(engine.ask("go perft 6", "Nodes searched").split()[-1])
            return nodes / (time.perf_counter() - started)

    return measure


def search_speed(command: Command, option: str = "Threads value 1", game: str = "") -> Measure:
    def measure() -> float:
        with talking_to(command) as engine:
            engine.ask(
                f"setoption name {option}\nposition {game or MIDDLEGAME}\nisready", "readyok"
            )
            said = engine.ask(f"go movetime {SEARCH_MILLISECONDS}", "bestmove")
            return float(re.findall(r"nps +(\d+)", said)[-1])

    return measure


def two_at_once(measure: Measure) -> Measure:
    """What the machine's second core is really worth, with nothing shared."""

    def both() -> float:
        with ThreadPoolExecutor() as pool:
            return sum(each.result() for each in [pool.submit(measure), pool.submit(measure)])

    return both


def launch_time(command: Command) -> float:
    started = time.perf_counter()
    with talking_to(command):
        return time.perf_counter() - started


def numpy_import_time() -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import numpy"], check=True)
    return time.perf_counter() - started


def long_game(plies: int) -> tuple[str, str]:
    """A game that shuffles pieces and seldom a pawn: as its moves, and as its last FEN."""
    generator, position = random.Random(1), Position()
    moves: list[str] = []
    while len(moves) < plies:
        legal = position.legal_moves()
        generator.shuffle(legal)
        must_reset = int(position.fen().split()[4]) > 70
        if len(moves) == plies - 1:
            must_reset = True  # so that the fifty-move rule does not cut the search short
        texts = {move: position.san(move) for move in legal}
        legal.sort(key=lambda move: ("x" in texts[move], texts[move][0].islower() != must_reset))
        move = next(move for move in legal if position.play(move).outcome() is None)
        position = position.play(move)
        moves.append(str(move))
    return "startpos moves " + " ".join(moves), f"fen {position.fen()}"


@cache
def varied_fens() -> list[str]:
    """Of real games, shuffled so that none is like the one before."""
    with GAMES.open(encoding="utf-8") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    fens = [node.parent.board().fen() for game in games for node in game.mainline()]
    return random.Random(1).sample(fens, len(fens))


def microseconds_each(work: Callable[[], object], count: int) -> float:
    started = time.perf_counter()
    work()
    return 1e6 * (time.perf_counter() - started) / count


def evaluation_time(work: Callable[[Engine, list[str]], object]) -> Measure:
    def measure() -> float:
        fens = 10 * varied_fens()
        with Engine() as engine:
            return microseconds_each(lambda: work(engine, fens), len(fens))

    return measure


def evaluate_each(engine: Engine, fens: list[str]) -> None:
    for fen in fens:
        engine.evaluate(Position(fen))


def shallow_search_time() -> float:
    positions, limits = [Position(fen) for fen in varied_fens()[:500]], Limits(depth=1)
    with Engine() as engine:
        return microseconds_each(lambda: [engine.search(each, limits) for each in positions], 500)


def round_trip_time(command: Command) -> float:
    boards, limit = [chess.Board(fen) for fen in varied_fens()[:500]], chess.engine.Limit(depth=1)
    with chess.engine.SimpleEngine.popen_uci(command) as engine:
        engine.analyse(chess.Board(), limit)
        return microseconds_each(lambda: [engine.analyse(each, limit) for each in boards], 500)


def comparisons(
    engine: Command, stockfish: Command, others: list[str]
) -> dict[str, tuple[Measure, Measure]]:
    ours, yardstick = bench_speed(engine, "10"), bench_speed(stockfish)
    modern = "13", "--search", "modern"
    game, last_position = long_game(600)
    return {
        "compiled bench 10 / Stockfish's bench": (ours, yardstick),
        "interpreted bench 4 / Stockfish's bench": (
            bench_speed(engine, "4", PAWNSTAR_BUILD="interpreted"),
            yardstick,
        ),
        "modern / original, parity net": (bench_speed(engine, *modern), ours),
        "modern / original, shipped nets": (
            bench_speed(engine, *modern, PAWNSTAR_EVALFILE=""),
            bench_speed(engine, "12", PAWNSTAR_EVALFILE=""),
        ),
        "perft 6 / Stockfish's": (perft_speed(engine), perft_speed(stockfish)),
        "Threads 2 / Threads 1": (search_speed(engine, "Threads value 2"), search_speed(engine)),
        "Threads 2 / two separate engines": (
            search_speed(engine, "Threads value 2"),
            two_at_once(search_speed(engine)),
        ),
        "Hash 1024 / Hash 64": (search_speed(engine, "Hash value 1024"), search_speed(engine)),
        "ply 600 / its position alone": (
            search_speed(engine, game=game),
            search_speed(engine, game=last_position),
        ),
        "launch to readyok / import numpy": (lambda: launch_time(engine), numpy_import_time),
        "a loop over evaluate / evaluate_many": (
            evaluation_time(evaluate_each),
            evaluation_time(Engine.evaluate_many),
        ),
        "search at depth 1 / python-chess's trip": (
            shallow_search_time,
            lambda: round_trip_time(stockfish),
        ),
        **{
            f"{other} / this build": (bench_speed(shlex.split(other), "10"), ours)
            for other in others
        },
    }


def processor_name() -> str:
    listing = Path("/proc/cpuinfo")
    found = listing.exists() and re.search(r"model name\s*: (.*)", listing.read_text())
    return found[1] if found else platform.processor()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="pawnstar", help="its command (default: %(default)s)")
    parser.add_argument("--stockfish", default="stockfish", help="the yardstick's command")
    parser.add_argument("--other", action="append", default=[], help="another build's command")
    parser.add_argument("--rounds", type=int, choices=range(1, 100), default=5, metavar="N")
    parser.add_argument("--only", default="", metavar="TEXT", help="just the rows with this text")
    arguments = parser.parse_args()
    folders = [os.path.dirname(sys.executable), os.environ.get("PATH", ""), "/usr/games"]
    os.environ["PATH"] = os.pathsep.join(folders)
    for text in (arguments.engine, arguments.stockfish, *arguments.other):
        if not text.strip() or shutil.which(shlex.split(text)[0]) is None:
            parser.error(f"cannot find the program {text!r}")
    rows = comparisons(
        shlex.split(arguments.engine), shlex.split(arguments.stockfish), arguments.other
    )
    names = [name for name in rows if arguments.only in name]
    if not names:
        parser.error(f"no row has {arguments.only!r} in its name")

    print(f"{processor_name()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in names:
        pairs = [(rows[name][0](), rows[name][1]()) for _ in range(arguments.rounds)]
        ratios = sorted(first / second for first, second in pairs)
        first, second = (statistics.median(column) for column in zip(*pairs, strict=True))
        print(
            f"{name:42} {statistics.median(ratios):.3g} ({ratios[0]:.3g} to {ratios[-1]:.3g}); "
            f"medians {first:,.2f} and {second:,.2f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
