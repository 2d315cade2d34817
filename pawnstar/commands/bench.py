"""Search 16 fixed positions, and print the total nodes and the speed.

The total identifies the search: any change to it, however small, moves the number.
PAWNSTAR_BENCH_DEBUG=1 adds each position's counters.
"""

import argparse

from pawnstar.commands.arguments import add_search_flag, add_without_flag, whole_number
from pawnstar.commands.engine_flags import add_eval_flag
from pawnstar.core.score import MAX_DEPTH
from pawnstar.engine import choose_evaluator
from pawnstar.system import build
from pawnstar.thinking.assets import load_net
from pawnstar.thinking.clock import Signals
from pawnstar.thinking.searcher import Searcher
from pawnstar.uci.bench import DEFAULT_DEPTH, bench
from pawnstar.uci.channel import Channel


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "depth",
        nargs="?",
        type=whole_number(1, MAX_DEPTH),
        default=DEFAULT_DEPTH,
        help="plies (default: %(default)s; 4 suits the interpreted build)",
    )
    add_eval_flag(parser)
    add_search_flag(parser, auto="the original")
    add_without_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    channel = Channel()
    if build.reason:
        channel.notify(build.warning())
    if arguments.eval == "nnue":
        searcher = Searcher(load_net(None, channel.notify))
    else:
        searcher = Searcher(choose_evaluator(arguments.eval, None, chess960=[False]))
    searcher.set_without(arguments.without)
    bench(searcher, arguments.search, arguments.depth, channel.send, Signals())
    return 0
