"""Analyse a position (FEN), annotate games (PGN), or score a test suite (EPD).

Scores are in pawns, from White's side. Results go to standard output, and
progress to standard error. Without a limit, a FEN gets 5 seconds, a line of
EPD 1 second, and a game some seconds in all. An output that ends in .html is
a web page that reviews the games. An interrupted run goes on if repeated.

examples:
  pawnstar analyse "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"
  pawnstar analyse "1. e4 c5 2. Nf3"
  pawnstar analyse games.pgn -o review.html
  pawnstar analyse games.pgn --output annotated.pgn --jobs 4
  pawnstar analyse suite.epd --depth 10 --json
"""

import argparse
import os
from functools import partial
from pathlib import Path
from typing import Final

from pawnstar import __version__
from pawnstar.analysis.bulk import Recipe
from pawnstar.analysis.searches import USUAL_LIMITS
from pawnstar.commands.arguments import (
    add_encoding_flag,
    add_search_flag,
    add_without_flag,
    chosen_decoding,
)
from pawnstar.commands.engine_flags import (
    add_engine_flags,
    add_eval_flag,
    add_limit_flags,
    chosen_limits,
)
from pawnstar.commands.evaluation_file import EvaluationFile
from pawnstar.search.limits import MAX_LINES, MAX_THREADS, Limits
from pawnstar.system import build
from pawnstar.system.files import explained
from pawnstar.system.flags import whole_number
from pawnstar.terminal.analysis_run import AnalysisRun
from pawnstar.terminal.console import Terminal, leave_tidily_when_killed
from pawnstar.terminal.journal import Journal
from pawnstar.terminal.old_output import OldOutput
from pawnstar.terminal.output import Output
from pawnstar.terminal.progress import Progress
from pawnstar.terminal.records import Form
from pawnstar.terminal.sources import named_game, recognise, text_lines
from pawnstar.thinking.assets import SHIPPED_NETS, shipped

DEFAULT_LIMITS: Final = {
    "fen": Limits(time=5),
    "epd": Limits(time=1),
    "pgn": USUAL_LIMITS,
}
DECIDING_FLAGS: Final = ("multipv", "json", "eval", "search", "without", "chess960", "syzygy")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs="+",
        metavar="FEN|FILE",
        help='a FEN, startpos, moves such as "1. e4 c5", a PGN or EPD file, or - for the input',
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
    parser.add_argument(
        "--output", "-o", type=Path, metavar="FILE", help="write the results here, or a .html page"
    )
    parser.add_argument("--json", action="store_true", help="write a line of JSON for each result")
    add_engine_flags(parser)
    add_eval_flag(parser)
    add_search_flag(parser)
    add_without_flag(parser)
    add_encoding_flag(parser)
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
    if game := named_game(words, arguments.chess960):
        analysis = prepare(arguments, "fen", progress, None)
        return analysis.run(partial(analysis.position, game.positions()[-1]))
    if len(words) > 1:
        raise ValueError("analyse takes one file; for several, pipe them into `pawnstar analyse -`")
    path = Path(words[0])
    name = "standard input" if words[0] == "-" else words[0]
    with explained("read", path):
        file = open(0, "rb", closefd=False) if words[0] == "-" else path.open("rb")  # noqa: SIM115
    with file:
        lines = text_lines(file, name, chosen_decoding(arguments, progress.warn))
        status = os.fstat(file.fileno())
        kind, lines = recognise(path, lines)
        analysis = prepare(arguments, kind, progress, status)
        job = analysis.games if kind == "pgn" else analysis.suite
        return analysis.run(partial(job, lines, name))


def prepare(
    arguments: argparse.Namespace, kind: str, progress: Progress, source: os.stat_result | None
) -> AnalysisRun:
    path = arguments.output
    is_page = path is not None and path.suffix.lower() in (".html", ".htm")
    form: Form = "json" if arguments.json else "page" if is_page else "text"
    if form == "page" and kind != "pgn":
        raise ValueError("a web page reviews games; give positions another kind of output")
    old_output = OldOutput(kind, form)
    output = Output(path, old_output.is_ours, source)
    if build.reason:
        progress.warn(build.warning())
    limits = chosen_limits(arguments, DEFAULT_LIMITS[kind])
    is_resumable = output.target is not None and kind != "fen"
    return AnalysisRun(
        recipe=Recipe(
            arguments.eval,
            without=tuple(arguments.without),
            search=arguments.search,
            threads=arguments.threads,
            syzygy=arguments.syzygy,
        ),
        limits=limits,
        multipv=arguments.multipv or (3 if kind == "fen" else 1),
        jobs=arguments.jobs,
        chess960=arguments.chess960,
        form=form,
        output=output,
        old_output=old_output,
        journal=Journal(path if is_resumable else None, settings_of(arguments, limits)),
        progress=progress,
    )


def settings_of(arguments: argparse.Namespace, limits: Limits) -> str:
    """All that decides a result, besides the game or position itself."""
    flags = [getattr(arguments, name) for name in DECIDING_FLAGS]
    files = [shipped(SHIPPED_NETS[arguments.search]), Path(os.environ.get("PAWNSTAR_EVALFILE", ""))]
    if isinstance(arguments.eval, EvaluationFile):
        files.append(arguments.eval.path)
    stamps = [(file, file.is_file() and file.stat().st_mtime_ns) for file in files]
    return repr((__version__, limits, flags, stamps))
