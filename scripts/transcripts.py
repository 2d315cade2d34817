"""Comparing the engine's output with a reference transcript, which omits what depends on time."""

import itertools
import re


def normalised(output: str) -> list[str]:
    lines = []
    for line in output.splitlines():
        if not line.startswith("info string") and " currmove " not in line:
            line = re.sub(r"\b(time|nps) +[0-9]+", r"\1 X", line)
            lines.append(re.sub(r" [0-9]+ nps$", "", line))
    return lines


def first_difference(expected: list[str], found: list[str]) -> str | None:
    pairs = itertools.zip_longest(expected, found, fillvalue="(nothing more)")
    for number, (wanted, got) in enumerate(pairs, start=1):
        if wanted != got:
            return f"line {number} differs\n  expected: {wanted}\n  found:    {got}"
    return None
