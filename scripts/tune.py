"""Tune the modern search's constants by games, all at once. See docs/matches.md.

Any other flag is match.py's: the limits, --games, --openings, --concurrency and so on. The exit
status is 0 for a finished run, 2 when it could not be made as asked, and 130 when it was
interrupted. The same command resumes it.
"""

import argparse
import asyncio
import re
import sys
from pathlib import Path
from typing import Final

from matches.arguments import parse_arguments
from matches.exiting import exit_status
from matches.runner import cancel_on_termination
from matches.settings import MatchError
from pawnstar.commands.arguments import whole_number
from spsa.playing import Tuning

CONSTANTS: Final = Path(__file__).parents[1] / "pawnstar" / "search" / "modern" / "constants.py"
USUAL_FLAGS: Final = ["--games", "20000", "--resign-score", "400"]


async def tune(tuning: Tuning, wanted: re.Pattern[str]) -> None:
    cancel_on_termination()
    await tuning.run(wanted)


def run(given: argparse.Namespace, others: list[str]) -> None:
    settings, plan = parse_arguments([given.engine, given.engine, *USUAL_FLAGS, *others])
    if settings.sprt or settings.endings or settings.first != settings.second:
        raise MatchError("--sprt, --endings and flags for one engine mean nothing in tuning")
    tuning = Tuning(settings, plan, given.out, given.rate / 1000)
    try:
        wanted = re.compile(given.only)
    except re.error as error:
        raise MatchError(str(error)) from None
    asyncio.run(tune(tuning, wanted))
    if given.write:
        tuning.state.write_into(given.write)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("engine", help="its command; it must come first")
    add("--out", type=Path, required=True, metavar="FOLDER", help="keeps the run's state")
    add("--only", default="", metavar="PATTERN", help="only the constants whose names have this")
    add(
        "--rate",
        type=whole_number(1, 1000),
        default=10,
        help="the first steps, in thousandths of a nudge for each game won (default: 10)",
    )
    add(
        "--write",
        type=Path,
        nargs="?",
        const=CONSTANTS,
        metavar="FILE",
        help="when the run is finished, put its values into constants.py",
    )
    return exit_status("tune.py", lambda: run(*parser.parse_known_args(arguments)))


if __name__ == "__main__":
    sys.exit(main())
