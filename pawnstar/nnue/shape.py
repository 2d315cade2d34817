"""The network's dimensions, and how a man on a square becomes one of its inputs.

Each side sees the board from its own end, and has a separate set of weights for each of eight
regions (buckets) in which its king may stand.
"""

from typing import Final

from pawnstar.core.native import i64
from pawnstar.core.piece import Piece, Side
from pawnstar.core.square import Square

WIDTH: Final[i64] = 1024
FEATURES: Final = 2 * 6 * 64
KING_BUCKETS: Final = 8

# Weights are whole numbers: the trainer's, times these.
FEATURE_SCALE: Final = 255
OUTPUT_SCALE: Final = 64
SCORE_SCALE: Final = 400


def seen_by(viewer: Side, square: Square) -> i64:
    """The square's number as `viewer` sees it: Black's board is upside down."""
    number: i64 = square
    side_number: i64 = viewer
    return number ^ 56 * side_number


def king_bucket(viewer: Side, king: Square) -> i64:
    """Two files to a bucket: four buckets in the viewer's half of the board, four beyond."""
    square = seen_by(viewer, king)
    return (square & 7) >> 1 | (square >> 5) << 2


def feature(viewer: Side, owner: Side, piece: Piece, square: Square) -> i64:
    piece_number: i64 = piece
    own_feature = 64 * (piece_number - 1) + seen_by(viewer, square)
    return own_feature if owner is viewer else own_feature + FEATURES // 2
