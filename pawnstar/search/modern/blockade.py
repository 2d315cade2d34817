"""A wall of locked pawns, which no lead gets through.

The search would find that out only at the fifty-move rule, a hundred plies away.
"""

from pawnstar.board.board import Board
from pawnstar.core.bitboard import FILE_A, FILE_H, LIGHT_SQUARES, Bitboard, shifted
from pawnstar.core.native import i64, u64
from pawnstar.core.piece import WHITE, Side


def is_blockaded(board: Board, leader: Side) -> bool:
    """None of the leader's pawns can move, and neither king nor bishop can get at a blocker.

    A knight, a rook or a queen may break through with a sacrifice, so with those nothing is known.
    """
    if board.knights | board.rooks | board.queens:
        return False
    men, forward = board.men(leader), i64(8) if leader is WHITE else i64(-8)
    pawns, blockers = Bitboard(board.pawns & men), Bitboard(board.pawns & ~men)
    ahead = shifted(pawns, forward)
    if not pawns or ahead & ~board.pawns or beside(ahead) & blockers:
        return False
    if board.bishops & men & colours_of(blockers):
        return False
    guarded = beside(shifted(blockers, -forward))
    return flood_fill(Bitboard(board.kings & men), ~pawns & ~guarded) & blockers == 0


def beside(squares: Bitboard) -> u64:
    return (squares & ~FILE_H) << 1 | (squares & ~FILE_A) >> 1


def colours_of(squares: Bitboard) -> u64:
    """Every square that has the colour of one of these."""
    light: u64 = LIGHT_SQUARES if squares & LIGHT_SQUARES else u64(0)
    return light | ~LIGHT_SQUARES if squares & ~LIGHT_SQUARES else light


def flood_fill(king: Bitboard, free: u64) -> u64:
    """Everywhere that a king can walk to, over free squares."""
    reached = king
    while True:
        row = Bitboard(reached | beside(reached))
        further = Bitboard(reached | (row | shifted(row, 8) | shifted(row, -8)) & free)
        if further == reached:
            return reached
        reached = further
