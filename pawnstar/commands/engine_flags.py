"""The flags that say how the engine evaluates and how long it searches."""

import argparse
import math
import re

from pawnstar.commands.evaluation_file import EvaluationFile
from pawnstar.core.score import MAX_DEPTH
from pawnstar.search.limits import MAX_COUNT, MAX_THREADS, Limits
from pawnstar.system.flags import whole_number
from pawnstar.system.text import quoted


def seconds(text: str) -> float:
    if re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)s?", text.strip()):
        value = float(text.strip().removesuffix("s"))
        if value < math.inf:
            return value
    raise argparse.ArgumentTypeError(f"needs seconds, such as 2 or 0.5, not {quoted(text)}")


def add_limit_flags(parser: argparse.ArgumentParser, each: str) -> None:
    parser.add_argument(
        "--depth", type=whole_number(1, MAX_DEPTH), metavar="N", help=f"plies for each {each}"
    )
    parser.add_argument(
        "--nodes", type=whole_number(1, MAX_COUNT), metavar="N", help=f"nodes for each {each}"
    )
    parser.add_argument("--time", type=seconds, metavar="S", help=f"seconds for each {each}")


def chosen_limits(arguments: argparse.Namespace, default: Limits) -> Limits:
    limits = Limits(depth=arguments.depth, nodes=arguments.nodes, time=arguments.time)
    return default if limits == Limits() else limits


def add_engine_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--threads",
        type=whole_number(1, MAX_THREADS),
        default=1,
        metavar="N",
        help="cores for each search (default: 1)",
    )
    parser.add_argument("--syzygy", metavar="FOLDERS", help="where the endgame tables are")


def add_eval_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--eval",
        type=evaluation,
        default="nnue",
        metavar="WHICH",
        help="nnue (the default), classical, or a Python file that defines evaluate(position)",
    )


def evaluation(text: str) -> str | EvaluationFile:
    if text.lower() in ("nnue", "classical"):
        return text.lower()
    if not text.lower().endswith(".py"):
        raise argparse.ArgumentTypeError(
            f"needs nnue, classical or FILE.py, not {quoted(text)}. "
            "Name a net with the environment variable PAWNSTAR_EVALFILE"
        )
    try:
        return EvaluationFile.checked(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
