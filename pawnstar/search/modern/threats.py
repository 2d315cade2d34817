"""What the enemy attacks, and where we could give check.

A move means something else when it rescues a piece, or offers one. So this is worked out once for
a node, and every quiet move is ordered, and kept in the history, in its light.
"""

from typing import Final, final

from pawnstar.board.attacks import REACH, pawn_attacks, piece_attacks
from pawnstar.board.board import Board
from pawnstar.core.bitboard import FILE_A, FILE_H, Bitboard, shifted, without_first
from pawnstar.core.move import PackedMove, origin_number, piece_number, target_number
from pawnstar.core.native import i64, u64, vec
from pawnstar.core.piece import BISHOP, KNIGHT, PAWN, QUEEN, REAL_PIECES, ROOK, Piece, opponent
from pawnstar.movegen.pawns import forward_step

KINDS: Final = 8  # as many as a move has room for


@final
class Threats:
    """Its tables are by kind of man, so that ordering a move needs no branch."""

    def __init__(self) -> None:
        self.attacked: u64 = 0
        self.dangers: Final = vec[u64]([0] * KINDS)  # where a cheaper man could take it
        self.checks: Final = vec[u64]([0] * KINDS)  # from where it would attack the enemy's king

    def survey(self, board: Board) -> None:
        enemy = opponent(board.side)
        pawns, forward, king = board.pawns & board.enemy, forward_step(enemy), board.king(enemy)
        attacked: u64 = shifted(Bitboard(pawns & ~FILE_A), forward - 1)
        attacked |= shifted(Bitboard(pawns & ~FILE_H), forward + 1)
        diagonals = piece_attacks(BISHOP, king, board.occupied())
        straights = piece_attacks(ROOK, king, board.occupied())
        self.note(PAWN, u64(0), pawn_attacks(enemy, king))
        self.note(KNIGHT, attacked, REACH[king].knight)
        self.note(BISHOP, attacked, diagonals)
        attacked |= attacks_of(board, KNIGHT) | attacks_of(board, BISHOP)
        self.note(ROOK, attacked, straights)
        attacked |= attacks_of(board, ROOK)
        self.note(QUEEN, attacked, diagonals | straights)
        self.attacked = attacked | attacks_of(board, QUEEN) | REACH[king].king

    def note(self, piece: Piece, dangers: u64, checks: u64) -> None:
        number: i64 = piece
        self.dangers[number], self.checks[number] = dangers, checks

    def ignore(self) -> None:
        self.attacked = 0
        for piece in REAL_PIECES:
            self.note(piece, u64(0), u64(0))

    def situation(self, move: PackedMove) -> i64:
        """From 0 to 3: whether the move leaves an attacked square, and whether it lands on one."""
        attacked = self.attacked
        return 2 * holds(attacked, origin_number(move)) + holds(attacked, target_number(move))

    def safety_gained(self, move: PackedMove) -> i64:
        """1 if the piece escapes a cheaper attacker, and -1 if it walks into one."""
        dangers = self.dangers[piece_number(move)]
        return holds(dangers, origin_number(move)) - holds(dangers, target_number(move))

    def gives_check(self, move: PackedMove) -> bool:
        """A quick guess, which misses discovered checks."""
        return holds(self.checks[piece_number(move)], target_number(move)) != 0


def attacks_of(board: Board, piece: Piece) -> u64:
    """All that the enemy's pieces of one kind attack."""
    attacked: u64 = 0
    men = Bitboard(board.pieces(piece) & board.enemy)
    while men:
        attacked |= REACH.of_first(men).attacks(piece, board.occupied())
        men = without_first(men)
    return attacked


def holds(squares: u64, square_number: i64) -> i64:
    return i64(squares >> u64(square_number) & 1)
