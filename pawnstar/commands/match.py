"""Play two UCI engines against each other. Results are from FIRST's side.

The exit status is 0 for a finished match, whatever its result, 2 when the match
could not be played as asked, and 130 when it was interrupted.

examples:
  Is a new net better? Stop as soon as the games can tell:
    pawnstar match pawnstar pawnstar --first-option EvalFile=new.bin --nodes 10000 --sprt 0 10

  200 games on the clock, two at a time, saved so that the same command resumes them:
    pawnstar match pawnstar toga2 --clock 5+0.05 --games 200 --concurrency 2 --out toga-match

  Can it finish won endings?
    pawnstar match pawnstar stockfish --endings rook.epd --move-time 0.1
"""

import argparse
import asyncio

from pawnstar.lab.exit_status import exit_status
from pawnstar.lab.match.arguments import add_match_arguments, settings_and_plan
from pawnstar.lab.match.runner import run_match


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FIRST SECOND [flags]"
    parser.add_argument("first", metavar="FIRST", help="a command, in quotes if it has arguments")
    parser.add_argument("second", metavar="SECOND", help="its opponent's command")
    add_match_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    return exit_status(lambda: asyncio.run(run_match(*settings_and_plan(arguments))))
