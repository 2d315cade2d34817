"""Distances on the board, for the rules of endings."""

from pawnstar.core.native import i64
from pawnstar.core.piece import WHITE, Side
from pawnstar.core.square import Square


def file_number(square: Square) -> i64:
    number: i64 = square
    return number & 7


def rank_number(square: Square) -> i64:
    number: i64 = square
    return number >> 3


def gap(one: i64, other: i64) -> i64:
    return max(one - other, other - one)


def distance(one: Square, other: Square) -> i64:
    """In a king's steps."""
    return max(gap(file_number(one), file_number(other)), gap(rank_number(one), rank_number(other)))


def ranks_to_go(square: Square, side: Side) -> i64:
    """To the rank on which this side's pawns promote."""
    return 7 - rank_number(square) if side is WHITE else rank_number(square)


def from_centre(square: Square) -> i64:
    """From 0 in the middle to 6 in a corner."""
    return (gap(2 * file_number(square), 7) >> 1) + (gap(2 * rank_number(square), 7) >> 1)


def toward_corner(square: Square, is_light: bool) -> i64:
    """7 in a corner of this colour, and 0 all along the diagonal that joins the other two."""
    return gap(file_number(square), rank_number(square) if is_light else 7 - rank_number(square))
