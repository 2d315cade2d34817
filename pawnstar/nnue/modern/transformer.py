"""The feature transformer: each side's sums of the rows of the inputs that are on, kept up cheaply.

A move changes some ten of the inputs, so a position's sums (its accumulator) are an earlier one's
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
from pawnstar.nnue.modern.architecture import KING_BUCKETS
from pawnstar.nnue.modern.inputs import BLACKS_FLIP, Perspective, RowList, Snapshot
from pawnstar.nnue.modern.psn2 import ModernWeights

if COMPILED or TYPE_CHECKING:
    from pawnstar.nnue.modern.vector_kernels import Accumulator, Rows
else:
    from pawnstar.nnue.modern.numpy_twins import Accumulator, Rows


@final
class Level:
    """A position's inputs, and the accumulators that are right for them. At first, none is on."""

    def __init__(self, weights: ModernWeights) -> None:
        self.key: Key = 0
        self.inputs: Final = Snapshot()
        self.white: Final = Perspective()
        self.black: Final = Perspective()
        self.white_sums: Final = Accumulator(weights.part("bias"))
        self.black_sums: Final = Accumulator(weights.part("bias"))


@final
class FinnyEntry:
    def __init__(self, weights: ModernWeights) -> None:
        self.inputs: Final = Snapshot()
        self.sums: Final = Accumulator(weights.part("bias"))


@final
class Transformer:
    def __init__(self, weights: ModernWeights) -> None:
        self.rows: Final = Rows(weights.part("rows"), weights.width)
        self.levels: Final = vec[Level]([Level(weights) for _ in range(MAX_PLY + 1)])
        self.finny_table: Final = vec[FinnyEntry](
            [FinnyEntry(weights) for _ in range(4 * KING_BUCKETS)]
        )
        self.added: Final = RowList()
        self.removed: Final = RowList()

    def up_to_date(self, board: Board) -> Level:
        """The sums for `board`, good until another board at the same ply is asked for."""
        level = self.levels[board.ply]
        if level.key != board.key:
            self.update(level, board)
            level.key = board.key
        return level

    def update(self, level: Level, board: Board) -> None:
        level.inputs.take(board)
        level.white.face(first_number(Bitboard(board.kings & board.men(WHITE))), 0)
        level.black.face(first_number(Bitboard(board.kings & board.men(BLACK))), BLACKS_FLIP)
        white_follows = black_follows = False
        if board.ply > 0 and board.previous is not None:
            before, added, removed = self.up_to_date(board.previous), self.added, self.removed
            self.compare(level.inputs, before.inputs, level.white, level.black)
            white_follows = finny_index(level.white) == finny_index(before.white)
            black_follows = finny_index(level.black) == finny_index(before.black)
            if white_follows:
                self.apply(level.white_sums, before.white_sums, added.white, removed.white)
            if black_follows:
                self.apply(level.black_sums, before.black_sums, added.black, removed.black)
        if not white_follows:
            self.refresh(level.white_sums, level.white, level.inputs)
        if not black_follows:
            self.refresh(level.black_sums, level.black, level.inputs)

    def refresh(self, sums: Accumulator, perspective: Perspective, inputs: Snapshot) -> None:
        entry = self.finny_table[finny_index(perspective)]
        self.compare(inputs, entry.inputs, perspective, perspective)
        self.apply(sums, entry.sums, self.added.white, self.removed.white)
        entry.sums.copy(sums)
        entry.inputs.copy(inputs)

    def compare(
        self, now: Snapshot, before: Snapshot, white: Perspective, black: Perspective
    ) -> None:
        self.added.find(now, before, white, black)
        if COMPILED:
            self.rows.prefetch(self.added.white, self.added.size)
            self.rows.prefetch(self.added.black, self.added.size)
        self.removed.find(before, now, white, black)

    def apply(
        self, sums: Accumulator, before: Accumulator, added: vec[i64], removed: vec[i64]
    ) -> None:
        sums.update(before, self.rows, added, self.added.size, removed, self.removed.size)


def finny_index(perspective: Perspective) -> i64:
    """Perspectives with the same one number their rows alike."""
    return 4 * perspective.bucket + (perspective.flip >> 5 & 2 | perspective.flip & 1)
