"""The feature transformer: each side's sums of the rows of the inputs that are on, kept up cheaply.

A move changes some ten of fifty inputs, so a position's sums (its accumulator) are an earlier one's
with those rows added and removed. That is done lazily, since many positions are never evaluated.

When a side's king changes bucket or crosses the middle, its rows change wholesale. So a *Finny
table* keeps the last position that each bucket saw, and the update starts from there instead.
"""

from typing import TYPE_CHECKING, Final, final

from pawnstar.board.board import Board
from pawnstar.board.zobrist import Key
from pawnstar.core.bitboard import Bitboard, first_number
from pawnstar.core.flags import COMPILED
from pawnstar.core.native import i64, vec
from pawnstar.core.piece import BLACK, WHITE
from pawnstar.core.score import MAX_PLY
from pawnstar.nnue.modern.architecture import FIRST_MAN, KING_BUCKETS, MEN, king_bucket
from pawnstar.nnue.modern.inputs import CAPACITY, IS_BLACK, PAWN_PAIR_ROWS, InputList, Snapshot
from pawnstar.nnue.modern.psn2 import ModernWeights

if COMPILED or TYPE_CHECKING:
    from pawnstar.nnue.modern.vector_kernels import Bytes, Shorts, update_sums
else:
    from pawnstar.nnue.modern.numpy_twins import Bytes, Shorts, update_sums

BLACKS_FLIP: Final[i64] = IS_BLACK | 56  # swaps the colours and the ranks
MIRROR: Final[i64] = 7


@final
class Accumulator:
    """One perspective's sums."""

    def __init__(self, weights: ModernWeights) -> None:
        self.sums: Final = Shorts(weights.part("bias"))
        self.flip: i64 = 0  # the bits of a man's number that this perspective flips
        self.bucket: i64 = 0

    def face(self, king: i64, flip: i64) -> None:
        self.flip = flip | (MIRROR if king & 4 else i64(0))
        self.bucket = king_bucket((king ^ self.flip) & 63)


@final
class Level:
    """A position's inputs, and the accumulators that are right for them. At first, none is on."""

    def __init__(self, weights: ModernWeights) -> None:
        self.key: Key = 0
        self.inputs: Final = Snapshot()
        self.white: Final = Accumulator(weights)
        self.black: Final = Accumulator(weights)


@final
class FinnyEntry:
    def __init__(self, weights: ModernWeights) -> None:
        self.inputs: Final = Snapshot()
        self.sums: Final = Shorts(weights.part("bias"))


@final
class Transformer:
    def __init__(self, weights: ModernWeights) -> None:
        self.rows: Final = Bytes(weights.part("rows"), weights.width)
        self.levels: Final = vec[Level]([Level(weights) for _ in range(MAX_PLY + 1)])
        self.finny_table: Final = vec[FinnyEntry](
            [FinnyEntry(weights) for _ in range(4 * KING_BUCKETS)]
        )
        self.added: Final = InputList()
        self.removed: Final = InputList()
        self.added_rows: Final = vec[i64]([0] * (2 * CAPACITY))
        self.removed_rows: Final = vec[i64]([0] * (2 * CAPACITY))

    def up_to_date(self, board: Board) -> Level:
        """The sums for `board`, good until another board at the same ply is asked for."""
        level = self.levels[board.ply]
        if level.key != board.key:
            self.update(level, board)
            level.key = board.key
        return level

    def update(self, level: Level, board: Board) -> None:
        level.inputs.take(board)
        white, black = level.white, level.black
        white.face(first_number(Bitboard(board.kings & board.men(WHITE))), 0)
        black.face(first_number(Bitboard(board.kings & board.men(BLACK))), BLACKS_FLIP)
        white_follows = black_follows = False
        if board.ply > 0 and board.previous is not None:
            before = self.up_to_date(board.previous)
            self.compare(level.inputs, before.inputs)
            white_follows = self.follow(white, before.white)
            black_follows = self.follow(black, before.black)
        if not white_follows:
            self.refresh(white, level.inputs)
        if not black_follows:
            self.refresh(black, level.inputs)

    def compare(self, now: Snapshot, before: Snapshot) -> None:
        self.added.find(now, before)
        self.removed.find(before, now)

    def follow(self, accumulator: Accumulator, before: Accumulator) -> bool:
        """Update from the parent's sums, unless the king's move has changed all the rows."""
        if accumulator.flip != before.flip or accumulator.bucket != before.bucket:
            return False
        self.apply_changes(accumulator, accumulator.sums, before.sums)
        return True

    def refresh(self, accumulator: Accumulator, inputs: Snapshot) -> None:
        orientation = accumulator.flip >> 5 & 2 | accumulator.flip & 1
        entry = self.finny_table[4 * accumulator.bucket + orientation]
        self.compare(inputs, entry.inputs)
        self.apply_changes(accumulator, accumulator.sums, entry.sums)
        entry.sums.copy(accumulator.sums)
        entry.inputs.copy(inputs)

    def apply_changes(self, perspective: Accumulator, target: Shorts, source: Shorts) -> None:
        added = list_rows(self.added, perspective, self.added_rows)
        removed = list_rows(self.removed, perspective, self.removed_rows)
        update_sums(target, source, self.rows, self.added_rows, added, self.removed_rows, removed)


def list_rows(inputs: InputList, perspective: Accumulator, rows: vec[i64]) -> i64:
    """Fill in these inputs' rows, as one perspective numbers them. Says how many there are."""
    flip, first_man = perspective.flip, FIRST_MAN + MEN * perspective.bucket
    for place in range(inputs.man_count):
        rows[place] = first_man + (i64(inputs.men[place]) ^ flip)
    count = inputs.man_count
    for place in range(inputs.threat_count):
        rows[count + place] = i64(inputs.threats[place]) ^ (flip | (flip & IS_BLACK) << 1)
    count += inputs.threat_count
    for place in range(inputs.pawn_pair_count):
        pair = i64(inputs.pawn_pairs[place]) ^ (flip | flip << 7)
        rows[count + place] = i64(PAWN_PAIR_ROWS[pair])
    return count + inputs.pawn_pair_count
