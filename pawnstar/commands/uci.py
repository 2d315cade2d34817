"""Talk UCI on standard input and output, for a GUI or a bot. This is also the default."""

import argparse
import os
import sys

from pawnstar.commands.engine_flags import add_eval_flag
from pawnstar.uci import session

WELCOME = """\
Pawnstar is waiting for UCI commands, as a chess GUI would send them.
`help` lists them. For a game in this terminal, `quit` and run `pawnstar play`.
See also `pawnstar --help`."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Only what no option may do, which is to run a file."""
    add_eval_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    if os.isatty(0):
        print(WELCOME, file=sys.stderr)
    session.run(arguments.eval)
    return 0
