"""The net's shape, for the engine, the trainer and the file format alike.

    men, threats and pawn pairs -> `width` sums for each side   the feature transformer
    -> CReLU, and each pair of neighbours multiplied            `width` numbers from both sides
    -> L1 units, each through both CReLU and its square
    -> L2 units, through CReLU
    -> one score, to which the L1 units add directly too

CReLU is the clipped ReLU, which clamps to between 0 and 1. The width is the file's to choose.
"""

from typing import Final

from pawnstar.core.native import i64, vec

WIDTH_STEP: Final = 64  # a width is a multiple of this
MAX_WIDTH: Final = 2048
L1: Final[i64] = 16
L2: Final[i64] = 32
OUTPUT_BUCKETS: Final = 8  # sets of the layers after the transformer, by the number of men

# Each side sees the board from its own end, mirrored if its king is on files e to h.
# The men have separate weights for each region in which that king may stand. Rank 1 comes first.
# fmt: off
KING_BUCKET_MAP: Final = vec[i64]([
    0, 1, 2, 3,
    4, 4, 5, 5,
    6, 6, 6, 6,
    6, 6, 6, 6,
    7, 7, 7, 7,
    7, 7, 7, 7,
    7, 7, 7, 7,
    7, 7, 7, 7,
])
# fmt: on
KING_BUCKETS: Final = 8

# The inputs. Each has a row of `width` weights, and `inputs` says how they are numbered.
THREATS: Final[i64] = 12 * 10 * 64  # a kind of attacker, of victim (no king), and where that stands
PAWN_PAIRS: Final[i64] = 1536  # two pawns on the same or neighbouring files
MEN: Final[i64] = 12 * 64  # for each king bucket
FIRST_PAWN_PAIR: Final[i64] = THREATS
FIRST_MAN: Final[i64] = THREATS + PAWN_PAIRS
INPUTS: Final[i64] = FIRST_MAN + KING_BUCKETS * MEN

# Quantisation: the integers that stand for the trainer's 1.0.
TRANSFORMER_ONE: Final = 127  # so that a row fits in bytes
L1_WEIGHT_BITS: Final = 9
PRODUCT_BITS: Final = 14  # 127 squared is taken for 2 ** 14. The L1 weights make up the difference
UNIT_BITS: Final = 10  # for the L1 and L2 units, and the weights after them
UNIT_ONE: Final = 1 << UNIT_BITS
L1_SHIFT: Final = PRODUCT_BITS + L1_WEIGHT_BITS - UNIT_BITS  # from an L1 sum to its unit
SCORE_SCALE: Final = 400  # the output is the log-odds of winning. Times this, it is the score


def king_bucket(square: i64) -> i64:
    """Of a king on files a to d."""
    return KING_BUCKET_MAP[square >> 3 << 2 | square & 3]


def output_bucket(men: i64) -> i64:
    return (men - 1) >> 2
