"""The first layer's sums from one side's perspective, kept up to date cheaply.

A move changes two or three of some thirty inputs, so a position's sums are its parent's with those
rows added and removed. That is done lazily, when a position is evaluated, since many never are.

When that side's king changes bucket, every row changes. So a *Finny table* keeps the last position
that each bucket saw, and only the men that differ from it are added or removed.
"""

from typing import TYPE_CHECKING, Final, final

from pawnstar.board.board import Board
from pawnstar.board.zobrist import Key
from pawnstar.core.bitboard import Bitboard, first_square, without_first
from pawnstar.core.flags import COMPILED
from pawnstar.core.man import Man, new_man
from pawnstar.core.move import (
    NO_MOVE,
    arriving_man,
    captured_man,
    departing_man,
    is_capture,
    is_castling,
)
from pawnstar.core.native import i64, vec
from pawnstar.core.piece import BLACK, REAL_PIECES, WHITE, Piece, Side, opponent
from pawnstar.core.score import MAX_PLY
from pawnstar.nnue.original.network import Network
from pawnstar.nnue.original.shape import FEATURES, KING_BUCKETS, feature, king_bucket

if COMPILED or TYPE_CHECKING:
    from pawnstar.nnue.original.kernels import (
        add_row,
        apply_capture,
        apply_move,
        copy_row,
        remove_row,
    )
    from pawnstar.nnue.original.rows import Row
else:
    from pawnstar.nnue.original.numpy_kernels import (
        Row,
        add_row,
        apply_capture,
        apply_move,
        copy_row,
        remove_row,
    )


@final
class Accumulator:
    def __init__(self, network: Network) -> None:
        self.sums: Final = network.empty_board_sums()
        self.output: i64 = 0  # this perspective's share of the output layer's total
        self.bucket: i64 = 0
        self.key: Key = 0  # of the position that the sums are right for


@final
class FinnyEntry:
    def __init__(self, network: Network) -> None:
        self.sums: Final = network.empty_board_sums()
        self.board: Final = Board()  # the men that are in the sums


@final
class AccumulatorStack:
    def __init__(self, network: Network, perspective: Side) -> None:
        self.network: Final = network
        self.perspective: Final = perspective
        self.by_ply: Final = vec[Accumulator]([Accumulator(network) for _ in range(MAX_PLY + 1)])
        self.finny_table: Final = vec[FinnyEntry](
            [FinnyEntry(network) for _ in range(KING_BUCKETS)]
        )

    def up_to_date(self, board: Board) -> Accumulator:
        """The sums for `board`, good until another board at the same ply is asked for."""
        kept = self.by_ply[board.ply]
        if kept.key == board.key:
            return kept
        parent = board.previous
        if board.ply == 0 or parent is None or self.needs_refresh(board, parent):
            self.refresh(kept, board)
        else:
            self.update(kept, self.up_to_date(parent), board)
        kept.key = board.key
        return kept

    def needs_refresh(self, board: Board, parent: Board) -> bool:
        """Our king changed bucket; or a side castled, which is too rare for a kernel."""
        if board.kings != parent.kings and parent.side is self.perspective:
            return is_castling(board.last_move) or self.bucket(board) != self.bucket(parent)
        return is_castling(board.last_move)

    def bucket(self, board: Board) -> i64:
        if not self.network.has_buckets:
            return 0
        return king_bucket(self.perspective, board.king(self.perspective))

    def row(self, bucket: i64, owner: Side, man: Man) -> Row:
        number = bucket * FEATURES + feature(self.perspective, owner, man)
        return self.network.rows[number]

    def output_weights(self, board: Board) -> Row:
        network = self.network
        return network.us_weights if board.side is self.perspective else network.them_weights

    def update(self, kept: Accumulator, before: Accumulator, board: Board) -> None:
        move, us, weights = board.last_move, opponent(board.side), self.output_weights(board)
        kept.bucket = bucket = before.bucket
        if move == NO_MOVE:  # a pass changes no input
            kept.output = copy_row(kept.sums, before.sums, weights)
            return
        added = self.row(bucket, us, arriving_man(move))
        removed = self.row(bucket, us, departing_man(move))
        if is_capture(move):
            captured = self.row(bucket, board.side, captured_man(move))
            kept.output = apply_capture(kept.sums, before.sums, added, removed, captured, weights)
        else:
            kept.output = apply_move(kept.sums, before.sums, added, removed, weights)

    def refresh(self, kept: Accumulator, board: Board) -> None:
        kept.bucket = bucket = self.bucket(board)
        last_seen = self.finny_table[bucket]
        for piece in REAL_PIECES:
            self.reconcile(last_seen, board, bucket, WHITE, piece)
            self.reconcile(last_seen, board, bucket, BLACK, piece)
        last_seen.board.copy_men(board)
        kept.output = copy_row(kept.sums, last_seen.sums, self.output_weights(board))

    def reconcile(
        self, kept: FinnyEntry, board: Board, bucket: i64, owner: Side, piece: Piece
    ) -> None:
        """Bring one kind of man in a bucket's sums into line with `board`."""
        before = kept.board.pieces(piece) & kept.board.men(owner)
        now = board.pieces(piece) & board.men(owner)
        arrived, left = Bitboard(now & ~before), Bitboard(before & ~now)
        while arrived:
            add_row(kept.sums, self.row(bucket, owner, new_man(piece, first_square(arrived))))
            arrived = without_first(arrived)
        while left:
            remove_row(kept.sums, self.row(bucket, owner, new_man(piece, first_square(left))))
            left = without_first(left)
