"""Talk UCI on standard input and output, for a GUI or a bot. This is also the default."""

import argparse
import os
import sys

from pawnstar.uci import session

WELCOME = """\
Pawnstar is waiting for UCI commands, as a chess GUI would send them.
`help` lists them. For a game in this terminal, `quit` and run `pawnstar play`.
See also `pawnstar --help`."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """There are none: UCI has options instead."""


def run(arguments: argparse.Namespace) -> int:
    if os.isatty(0):
        print(WELCOME, file=sys.stderr)
    session.run()
    return 0
