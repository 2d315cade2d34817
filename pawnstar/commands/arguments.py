"""Argument types and flags that several sub-commands share."""

import argparse
from collections.abc import Callable

from pawnstar.notation.fen import START_FEN
from pawnstar.search.choice import SEARCH_CHOICES
from pawnstar.search.techniques import NAMES, parse_names
from pawnstar.system.text import quoted


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.strip()
        if digits.isdecimal() and len(digits) < 30 and lowest <= int(digits) <= highest:
            return int(digits)
        raise argparse.ArgumentTypeError(
            f"needs a whole number from {lowest} to {highest:,}, not {quoted(text)}"
        )

    return read


def add_position_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fen", default=START_FEN, help="the position (default: the start)")
    parser.add_argument("--chess960", action="store_true", help="castle by the rules of Chess960")


def add_search_flag(parser: argparse.ArgumentParser, auto: str) -> None:
    parser.add_argument(
        "--search",
        type=str.lower,
        choices=SEARCH_CHOICES,
        default="auto",
        help=f"which search to run (default: auto, which here is {auto})",
    )


def add_without_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--without",
        type=parse_names,
        action="extend",
        default=[],
        metavar="A,B",
        help=f"search techniques to switch off: {', '.join(NAMES)}",
    )
