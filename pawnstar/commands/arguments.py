"""Argument types and flags that several sub-commands share."""

import argparse
from collections.abc import Callable

from pawnstar.notation.fen import START_FEN
from pawnstar.search.choice import SEARCH_NAMES
from pawnstar.search.techniques import Techniques, parse_names
from pawnstar.system.decoding import Decoding
from pawnstar.system.text import quoted


def add_position_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fen", default=START_FEN, help="the position (default: the start)")
    parser.add_argument("--chess960", action="store_true", help="castle by the rules of Chess960")


def add_search_flag(parser: argparse.ArgumentParser, default: str = "modern") -> None:
    parser.add_argument(
        "--search",
        type=str.lower,
        choices=SEARCH_NAMES,
        default=default,
        help=f"which search to run (default: {default})",
    )


def add_encoding_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=text_encoding,
        metavar="NAME",
        help="the file's, such as cp1251 (default: Unicode, or else Windows-1252)",
    )


def text_encoding(name: str) -> str:
    try:
        b"text".decode(name, errors="replace")
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(
            f"needs an encoding, such as cp1251 or utf-8, not {quoted(name)}"
        ) from None
    return name


def chosen_decoding(arguments: argparse.Namespace, notify: Callable[[str], None]) -> Decoding:
    advice = "; --encoding names another, such as cp1251"
    return Decoding(arguments.encoding, lambda notice: notify(notice + advice), clips=True)


def add_without_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--without",
        type=parse_names,
        action="extend",
        default=[],
        metavar="A,B",
        help=f"search techniques to switch off: {', '.join(Techniques('modern').titles)}",
    )
