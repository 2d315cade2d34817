"""Count the legal move sequences of a given length, after each move and in all."""

import argparse

from pawnstar.commands.arguments import add_position_flags
from pawnstar.core.score import MAX_DEPTH
from pawnstar.position import Position
from pawnstar.system.flags import whole_number
from pawnstar.thinking.clock import Signals
from pawnstar.uci.channel import Channel
from pawnstar.uci.divide import divide


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("depth", type=whole_number(0, MAX_DEPTH), help="plies")
    add_position_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    position = Position(arguments.fen, chess960=arguments.chess960)
    divide(position, arguments.depth, Channel().send, Signals())
    return 0
