"""Reading the value of a command's flag."""

import argparse
import re
from collections.abc import Callable

from pawnstar.system.text import quoted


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
