"""Play a match between two UCI engines and say which is stronger. See docs/matches.md.

The exit status is 0 for a finished match, whatever its result, 2 when the match could not be
played as asked, and 130 when it was interrupted.
"""

import asyncio
import sys

from matches.arguments import parse_arguments
from matches.runner import run_match
from matches.settings import MatchError
from pawnstar.system.text import printable


def main(arguments: list[str] | None = None) -> int:
    try:
        settings, plan = parse_arguments(arguments)
        asyncio.run(run_match(settings, plan))
    except (MatchError, OSError, ValueError) as error:
        print(f"match.py: {printable(str(error))}", file=sys.stderr)
        return 2
    except (KeyboardInterrupt, asyncio.CancelledError):
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
