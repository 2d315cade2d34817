"""The `pawnstar` program. A sub-command's module is imported only when it is the one to run."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import Final

from pawnstar import __version__
from pawnstar.core.flags import COMPILED, COUNTING
from pawnstar.system import build
from pawnstar.system.text import printable

COMMANDS: Final = {
    "board": "play and analyse with the mouse, in your browser",
    "play": "play a game in the terminal",
    "analyse": "analyse a position, annotate games (PGN), or score a test suite (EPD)",
    "explain": "watch the search, the evaluation or the move ordering at work",
    "uci": "talk to a GUI or a bot (the default)",
    "bench": "search 16 fixed positions; print the nodes and the speed",
    "perft": "count legal move sequences",
    "match": "play two UCI engines against each other, and say which is stronger",
    "tune": "tune the modern search's constants by games",
    "train": "train a net, on your own data or on games that it plays",
}
ALIASES: Final = {"analyze": "analyse"}
DESCRIPTION: Final = """\
Pawnstar in Python: a chess engine to play against and to learn from, ported node
for node from Jonny Reckless's Pawnstar. `pawnstar COMMAND --help` says more."""
EPILOG: Final = """\
examples:
  pawnstar board
  pawnstar play --level 5
  pawnstar analyse games.pgn --output annotated.pgn
  pawnstar perft 5 --fen "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"

environment:
  PAWNSTAR_EVALFILE=FILE      the net to use, or "parity" for the test net
  PAWNSTAR_THREADS=N          the default of the UCI option Threads
  PAWNSTAR_BENCH_DEBUG=1      add the search's counters to bench
  PAWNSTAR_BUILD=interpreted  run the source, although compiled code is installed"""


def version_text() -> str:
    return "\n".join(
        [
            f"pawnstar {__version__}",
            "compiled: yes" if COMPILED else f"compiled: no ({build.reason})",
            f"vector instructions: {build.vector_instructions()}",
            f"counters: {'yes' if COUNTING else 'no'}",
        ]
    )


def make_parser(wanted: str) -> argparse.ArgumentParser:
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        prog="pawnstar", description=DESCRIPTION, epilog=EPILOG, formatter_class=layout
    )
    parser.add_argument("--version", action="version", version=version_text())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        aliases = [alias for alias, meaning in ALIASES.items() if meaning == name]
        command = commands.add_parser(name, aliases=aliases, help=summary, formatter_class=layout)
        if wanted in (name, *aliases):
            module = importlib.import_module(f"pawnstar.commands.{name}")
            command.description = module.__doc__
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv) or ["uci"]
    if words[0] == "help":
        words = [*words[1:2], "--help"]
    if sys.stdout is None:
        print("pawnstar: standard output is closed", file=sys.stderr)
        return 1
    build.LOGGER.disabled = True
    try:
        arguments = make_parser(words[0]).parse_args(words)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except ValueError as error:
        print(f"pawnstar: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Python would complain again at exit, about what it could not flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # as under `| head`
            print(f"pawnstar: {printable(str(error))}", file=sys.stderr)
        return 1
    return status
