"""The network's dimensions, and how a man on a square becomes one of its inputs.

Each side sees the board from its own end, and has a separate set of weights for each of eight
regions (buckets) in which its king may stand.
"""

from typing import Final

from pawnstar.core.man import FIRST_MAN, MEN, Man
from pawnstar.core.native import i64
from pawnstar.core.piece import WHITE, Side
from pawnstar.core.square import Square

WIDTH: Final[i64] = 1024
FEATURES: Final = 768  # each man, as ours and as the opponent's
KING_BUCKETS: Final = 8

# Weights are whole numbers: the trainer's, times these.
FEATURE_SCALE: Final = 255
OUTPUT_SCALE: Final = 64

SCORE_SCALE: Final = 400  # the output times this is the score

SCRELU_OFFSET: Final = 64  # see `kernels.screlu`


def orient(perspective: Side, square: Square) -> i64:
    """The square's number from one side's perspective: Black's board is upside down."""
    number: i64 = square
    return number if perspective is WHITE else number ^ 56


def king_bucket(perspective: Side, king: Square) -> i64:
    """Two files to a bucket: four buckets in our half of the board, four beyond."""
    square = orient(perspective, king)
    return (square & 7) >> 1 | (square >> 5) << 2


def feature(perspective: Side, owner: Side, man: Man) -> i64:
    own_feature = (man if perspective is WHITE else man ^ 56) - FIRST_MAN
    return own_feature if owner is perspective else own_feature + MEN
