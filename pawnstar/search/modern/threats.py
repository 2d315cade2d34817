"""What the enemy attacks, and where we could give check.

A move means something else when it rescues a piece, or offers one. So this is worked out once for
a node, and every quiet move is ordered and remembered in its light.
"""

from typing import final

from pawnstar.board.attacks import REACH, pawn_attacks, piece_attacks
from pawnstar.board.board import Board
from pawnstar.core.bitboard import (
    FILE_A,
    FILE_H,
    Bitboard,
    bit,
    first_square,
    shifted,
    without_first,
)
from pawnstar.core.move import PackedMove, origin_number, piece_of, target_number, target_of
from pawnstar.core.native import i64, u64
from pawnstar.core.piece import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Piece, opponent
from pawnstar.movegen.pawns import forward_step


@final
class Threats:
    def __init__(self) -> None:
        # The squares attacked by each kind of man, or by anything cheaper.
        self.by_pawn: u64 = 0
        self.by_minor: u64 = 0
        self.by_rook: u64 = 0
        self.by_any: u64 = 0
        # The squares from which each would attack the enemy's king.
        self.pawn_checks: u64 = 0
        self.knight_checks: u64 = 0
        self.bishop_checks: u64 = 0
        self.rook_checks: u64 = 0

    def survey(self, board: Board, is_wanted: bool) -> None:
        if not is_wanted:
            self.by_pawn = self.by_minor = self.by_rook = self.by_any = 0
            self.pawn_checks = self.knight_checks = self.bishop_checks = self.rook_checks = 0
            return
        enemy = opponent(board.side)
        pawns, forward, king = board.pawns & board.enemy, forward_step(enemy), board.king(enemy)
        westward = shifted(Bitboard(pawns & ~FILE_A), forward - 1)
        self.by_pawn = westward | shifted(Bitboard(pawns & ~FILE_H), forward + 1)
        self.by_minor = self.by_pawn | attacks_of(board, KNIGHT) | attacks_of(board, BISHOP)
        self.by_rook = self.by_minor | attacks_of(board, ROOK)
        self.by_any = self.by_rook | attacks_of(board, QUEEN) | REACH[king].king
        self.pawn_checks = pawn_attacks(enemy, king)
        self.knight_checks = REACH[king].knight
        self.bishop_checks = piece_attacks(BISHOP, king, board.occupied())
        self.rook_checks = piece_attacks(ROOK, king, board.occupied())

    def situation(self, move: PackedMove) -> i64:
        """From 0 to 3: whether the move leaves an attacked square, and whether it lands on one."""
        return 2 * holds(self.by_any, origin_number(move)) + holds(self.by_any, target_number(move))

    def safety_gained(self, move: PackedMove) -> i64:
        """1 if the piece escapes a cheaper attacker, and -1 if it walks into one."""
        piece = piece_of(move)
        if piece is PAWN or piece is KING:
            return 0
        danger = (
            self.by_rook if piece is QUEEN else self.by_minor if piece is ROOK else self.by_pawn
        )
        return holds(danger, origin_number(move)) - holds(danger, target_number(move))

    def gives_check(self, move: PackedMove) -> bool:
        """A quick guess, which misses discovered checks."""
        return self.checks_of(piece_of(move)) & bit(target_of(move)) != 0

    def checks_of(self, piece: Piece) -> u64:
        if piece is PAWN:
            return self.pawn_checks
        if piece is KNIGHT:
            return self.knight_checks
        if piece is BISHOP:
            return self.bishop_checks
        if piece is ROOK:
            return self.rook_checks
        return self.bishop_checks | self.rook_checks if piece is QUEEN else u64(0)


def attacks_of(board: Board, piece: Piece) -> u64:
    """All that the enemy's pieces of one kind attack."""
    attacked: u64 = 0
    men = Bitboard(board.pieces(piece) & board.enemy)
    while men:
        attacked |= piece_attacks(piece, first_square(men), board.occupied())
        men = without_first(men)
    return attacked


def holds(squares: u64, square_number: i64) -> i64:
    return i64(squares >> u64(square_number) & 1)
