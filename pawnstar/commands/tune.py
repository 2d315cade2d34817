"""Tune the modern search's constants by games, all at once (SPSA).

The limits, --games, --openings and the rest are those of `pawnstar match`, but
--games is 20,000 and --resign-score 400, and --option NAME=VALUE sets where a
constant starts. Steps shrink to a quarter, and a longer run wants a lower --rate. The
exit status is 0 for a finished run, 2 when it could not be made as asked, and
130 when it was interrupted. The same command resumes it.

example:
  pawnstar tune pawnstar --out run --only lmr --nodes 20000 --concurrency 2 --write
"""

import argparse
import asyncio
import re
from pathlib import Path
from typing import Final

from pawnstar.lab.exit_status import exit_status
from pawnstar.lab.match.arguments import add_match_arguments, settings_and_plan
from pawnstar.lab.match.settings import MatchError
from pawnstar.lab.tune.runner import Tuning
from pawnstar.lab.tune.state import constants_file
from pawnstar.system.flags import whole_number

CONSTANTS: Final = Path("pawnstar/search/modern/constants.py")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s ENGINE --out FOLDER [flags]"
    add = parser.add_argument
    add("first", metavar="ENGINE", help="its command")
    add("--only", default="", metavar="PATTERN", help="only the constants whose names have this")
    add(
        "--rate",
        type=whole_number(1, 1000),
        default=10,
        help="the first steps, in thousandths of a perturbation for each game won (default: 10)",
    )
    add(
        "--write",
        type=Path,
        nargs="?",
        const=CONSTANTS,
        metavar="FILE",
        help=f"when the run is finished, put its values into this file (default: {CONSTANTS})",
    )
    add_match_arguments(parser, games=20_000, resign_score=400)


def run(arguments: argparse.Namespace) -> int:
    return exit_status(lambda: tune(arguments))


def tune(arguments: argparse.Namespace) -> None:
    arguments.second = arguments.first
    settings, plan = settings_and_plan(arguments)
    if plan.out is None:
        raise MatchError("tuning needs --out FOLDER, to keep its state in")
    if settings.sprt or settings.endings or settings.first != settings.second:
        raise MatchError("--sprt, --endings and flags for one engine mean nothing in tuning")
    try:
        wanted = re.compile(arguments.only)
    except re.error as error:
        raise MatchError(str(error)) from None
    if arguments.write:
        constants_file(arguments.write)  # refused now, and not after the games
    tuning = Tuning(settings, plan, plan.out, arguments.rate / 1000)
    asyncio.run(tuning.run(wanted))
    if arguments.write:
        tuning.state.write_into(arguments.write)
