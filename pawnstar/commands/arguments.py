"""Argument types and flags that several sub-commands share."""

import argparse
import re
from collections.abc import Callable

from pawnstar.notation.fen import START_FEN
from pawnstar.search.choice import SEARCH_CHOICES
from pawnstar.search.techniques import NAMES, parse_names
from pawnstar.system.text import Decoding, quoted


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.strip()
        if re.fullmatch(r"\d{1,3}([,_]\d{3})+", digits):
            digits = re.sub("[,_]", "", digits)
        if digits.isdecimal() and len(digits) < 30 and lowest <= int(digits) <= highest:
            return int(digits)
        raise argparse.ArgumentTypeError(
            f"needs a whole number from {lowest} to {highest:,}, not {quoted(text)}"
        )

    return read


def add_position_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fen", default=START_FEN, help="the position (default: the start)")
    parser.add_argument("--chess960", action="store_true", help="castle by the rules of Chess960")


def add_search_flag(parser: argparse.ArgumentParser, auto: str, default: str = "auto") -> None:
    parser.add_argument(
        "--search",
        type=str.lower,
        choices=SEARCH_CHOICES,
        default=default,
        help=f"which search to run (default: {default}; auto here is {auto})",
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
        help=f"search techniques to switch off: {', '.join(NAMES)}",
    )
