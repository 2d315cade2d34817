"""Analyse a position (FEN), annotate games (PGN), or score a test suite (EPD).

Scores are in pawns, from White's side. Results go to standard output, and
progress to standard error. Without a limit, a FEN gets 5 seconds, a line of
EPD 1 second, and each move of a game 100,000 nodes (2,000 if interpreted).

examples:
  pawnstar analyse "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"
  pawnstar analyse games.pgn --output annotated.pgn --jobs 4
  pawnstar analyse suite.epd --depth 10 --json
"""

import argparse
import os
from contextlib import closing
from pathlib import Path
from typing import Final

from pawnstar.analysis.bulk import Recipe
from pawnstar.commands.arguments import add_without_flag, whole_number
from pawnstar.commands.engine_flags import add_eval_flag, add_limit_flags, chosen_limits
from pawnstar.core.flags import COMPILED
from pawnstar.interop.epd import position_in_any_dialect
from pawnstar.notation.fen import START_FEN
from pawnstar.search.limits import MAX_LINES, MAX_THREADS, Limits
from pawnstar.system import build
from pawnstar.system.files import explained
from pawnstar.system.text import decode_lines
from pawnstar.terminal.analysing import Analysis
from pawnstar.terminal.console import Terminal, leave_tidily_when_killed
from pawnstar.terminal.output import Output
from pawnstar.terminal.progress import Progress
from pawnstar.terminal.sources import is_fen, recognise, require_text

DEFAULT_LIMITS: Final = {
    "fen": Limits(time=5),
    "epd": Limits(time=1),
    "pgn": Limits(nodes=100_000 if COMPILED else 2_000),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs="+",
        metavar="FEN|FILE",
        help="a FEN, startpos, a PGN or EPD file, or - for standard input",
    )
    add_limit_flags(parser, "position")
    parser.add_argument(
        "--multipv",
        type=whole_number(1, MAX_LINES),
        metavar="N",
        help="lines to find (default: 3 for a FEN, otherwise 1)",
    )
    parser.add_argument(
        "--jobs",
        type=whole_number(1, MAX_THREADS),
        default=1,
        metavar="N",
        help="games or lines of EPD to work on at once (default: 1)",
    )
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="write the results here")
    parser.add_argument("--json", action="store_true", help="write a line of JSON for each result")
    add_eval_flag(parser)
    add_without_flag(parser)
    parser.add_argument("--chess960", action="store_true", help="castle by the rules of Chess960")
    parser.add_argument("--ascii", action="store_true", help="draw in ASCII alone")


def run(arguments: argparse.Namespace) -> int:
    leave_tidily_when_killed()
    progress = Progress(Terminal(stderr=True, ascii_only=arguments.ascii))
    try:
        return analyse(arguments, progress)
    finally:
        progress.clear()


def analyse(arguments: argparse.Namespace, progress: Progress) -> int:
    words: list[str] = arguments.source
    if is_fen(words[0]):
        fen = START_FEN if words == ["startpos"] else " ".join(words)
        position = position_in_any_dialect(fen, arguments.chess960)
        analysis = prepare(arguments, "fen", progress, None)
        with closing(analysis.output):
            return analysis.position(position)
    if len(words) > 1:
        raise ValueError("analyse takes one file; for several, pipe them into `pawnstar analyse -`")
    path = Path(words[0])
    name = "standard input" if words[0] == "-" else words[0]
    with explained("read", path):
        file = open(0, "rb", closefd=False) if words[0] == "-" else path.open("rb")  # noqa: SIM115
    with file:
        require_text(file.peek(), name)
        status = os.fstat(file.fileno())
        kind, lines = recognise(path, decode_lines(file, name))
        analysis = prepare(arguments, kind, progress, status)
        with closing(analysis.output):
            return analysis.games(lines, name) if kind == "pgn" else analysis.suite(lines, name)


def prepare(
    arguments: argparse.Namespace, kind: str, progress: Progress, source: os.stat_result | None
) -> Analysis:
    output = Output(None if arguments.output == Path("-") else arguments.output, source)
    if build.reason:
        progress.warn(build.warning())
    return Analysis(
        recipe=Recipe(arguments.eval, without=tuple(arguments.without)),
        limits=chosen_limits(arguments, DEFAULT_LIMITS[kind]),
        multipv=arguments.multipv or (3 if kind == "fen" else 1),
        jobs=arguments.jobs,
        chess960=arguments.chess960,
        as_json=arguments.json,
        output=output,
        progress=progress,
    )
