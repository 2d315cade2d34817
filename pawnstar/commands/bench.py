"""Search 16 fixed positions, and print the total nodes and the speed.

The total identifies the search: any change to it, however small, moves the number.
PAWNSTAR_BENCH_DEBUG=1 adds each position's counters.
"""

import argparse
import tomllib
from pathlib import Path

from pawnstar.commands.arguments import add_search_flag, add_without_flag
from pawnstar.commands.engine_flags import add_eval_flag
from pawnstar.core.score import MAX_DEPTH
from pawnstar.engine import choose_evaluator
from pawnstar.evaluation.choice import EvaluatorChoice
from pawnstar.search.choice import SearchChoice
from pawnstar.search.modern.tuning import DEFAULTS, allowed_range, set_constants
from pawnstar.search.parallel.thread_pool import DEFAULT_HASH, ThreadPool
from pawnstar.system import build
from pawnstar.system.checking import require_whole
from pawnstar.system.decoding import read_lines
from pawnstar.system.files import check_file
from pawnstar.system.flags import whole_number
from pawnstar.system.text import quoted
from pawnstar.thinking.assets import Nets
from pawnstar.thinking.clock import Signals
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
    add_search_flag(parser, default="original")
    add_without_flag(parser)
    parser.add_argument(
        "--constants",
        type=Path,
        metavar="FILE",
        help="lines of NAME = VALUE, to replace the modern search's constants",
    )


def read_constants(path: Path) -> dict[str, int]:
    check_file(path, 1 << 20)
    try:
        values = tomllib.loads("\n".join(read_lines(path)))
        for name, value in values.items():
            if name not in DEFAULTS:
                raise ValueError(f"there is no constant called {quoted(name)}")
            require_whole(name, value, *allowed_range(name))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None
    return values


def run(arguments: argparse.Namespace) -> int:
    if arguments.constants:
        if arguments.search != "modern":
            raise ValueError("--constants needs --search modern")
        set_constants(read_constants(arguments.constants))
    channel = Channel()
    if build.reason:
        channel.notify(build.warning())
    if arguments.eval == "nnue":
        nets = Nets(channel.notify, looks_around=True)
        nets.choose(None)
        evaluator: EvaluatorChoice = nets.of(arguments.search)
    else:
        evaluator = choose_evaluator(arguments.eval, None, arguments.search)
    choice = SearchChoice(arguments.search, evaluator, tuple(arguments.without))
    pool = ThreadPool(choice, DEFAULT_HASH, channel.notify)
    bench(pool.search, arguments.depth, channel.send, Signals())
    return 0
