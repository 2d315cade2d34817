"""Play a match between two UCI engines and say which is stronger. See docs/matches.md.

The exit status is 0 for a finished match, whatever its result, 2 when the match could not be
played as asked, and 130 when it was interrupted.
"""

import asyncio
import sys

from matches.arguments import parse_arguments
from matches.exiting import exit_status
from matches.runner import run_match


def main(arguments: list[str] | None = None) -> int:
    return exit_status("match.py", lambda: asyncio.run(run_match(*parse_arguments(arguments))))


if __name__ == "__main__":
    sys.exit(main())
