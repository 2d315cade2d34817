"""Search 16 fixed positions, and print the total nodes and the speed.

The total identifies the search: any change to it, however small, moves the number.
PAWNSTAR_BENCH_DEBUG=1 adds each position's counters.
"""

import argparse

from pawnstar import build
from pawnstar.assets import load_net
from pawnstar.commands.arguments import add_without_flag, whole_number
from pawnstar.core.score import MAX_DEPTH
from pawnstar.evaluation.choice import EvaluatorChoice
from pawnstar.search.clock import Signals
from pawnstar.search.searcher import Searcher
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
    parser.add_argument("--eval", choices=("nnue", "classical"), default="nnue")
    add_without_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    channel = Channel()
    if build.reason:
        channel.notify(build.warning())
    evaluator: EvaluatorChoice = "classical"
    if arguments.eval == "nnue":
        evaluator = load_net(None, channel.notify)
    searcher = Searcher(evaluator)
    searcher.set_without(arguments.without)
    bench(searcher, arguments.depth, channel.send, Signals())
    return 0
