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
from matches.runner import cancel_on_termination
from matches.settings import MatchError
from pawnstar.commands.arguments import whole_number
from pawnstar.system.text import printable
from spsa.playing import Tuning

CONSTANTS: Final = Path(__file__).parents[1] / "pawnstar" / "search" / "modern" / "constants.py"
USUAL_FLAGS: Final = ["--games", "20000", "--resign-score", "400"]


async def tune(tuning: Tuning, wanted: re.Pattern[str]) -> None:
    cancel_on_termination()
    await tuning.run(wanted)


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
    given, others = parser.parse_known_args(arguments)
    try:
        settings, plan = parse_arguments([given.engine, given.engine, *USUAL_FLAGS, *others])
        if settings.sprt or settings.endings or settings.first != settings.second:
            raise MatchError("--sprt, --endings and flags for one engine mean nothing in tuning")
        tuning = Tuning(settings, plan, given.out, given.rate / 1000)
        asyncio.run(tune(tuning, re.compile(given.only)))
        if given.write:
            tuning.state.write_into(given.write)
    except (MatchError, OSError, ValueError, re.error) as error:
        print(f"tune.py: {printable(str(error))}", file=sys.stderr)
        return 2
    except (KeyboardInterrupt, asyncio.CancelledError):
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
