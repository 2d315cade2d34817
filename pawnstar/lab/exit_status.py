"""How a long job ends."""

import asyncio
import sys
from collections.abc import Callable

from pawnstar.system.text import printable


def exit_status(job: Callable[[], None]) -> int:
    """0 if it finished, 2 with the cause if it could not be done as asked, 130 if interrupted."""
    try:
        job()
    except (OSError, ValueError) as error:
        print(f"pawnstar: {printable(str(error))}", file=sys.stderr)
        return 2
    except (KeyboardInterrupt, asyncio.CancelledError):
        return 130
    return 0
