"""PAWNSTAR_PERFT_DEPTH caps the depth; by default it is one that keeps each build's run short."""

import os

import references

from pawnstar import Position
from pawnstar.core.flags import COMPILED
from pawnstar.system.decoding import read_lines


def check(lines, default_depth, chess960=False):
    asked = os.environ.get("PAWNSTAR_PERFT_DEPTH")
    checked = 0
    for line in lines:
        fen, *fields = line.split(";")
        counts = {int(name[1:]): int(count) for name, count in map(str.split, fields)}
        # Some lines give only a deep count, which the compiled build can afford.
        cap = int(asked or max(default_depth, min(counts) if COMPILED else 0))
        if depth := max((depth for depth in counts if depth <= cap), default=0):
            assert Position(fen, chess960=chess960).perft(depth) == counts[depth], line
            checked += 1
    assert checked > 100


def test_the_usual_positions():
    check(references.lines("perft.epd"), 5 if COMPILED else 3)


def test_castling_en_passant_and_promotion(data):
    lines = [line for line in read_lines(data / "perft-special-moves.epd") if line.strip()]
    check(lines, 4 if COMPILED else 2)


def test_chess960(data):
    check(list(read_lines(data / "perft-chess960.epd")), 4 if COMPILED else 2, chess960=True)
