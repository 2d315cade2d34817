"""An evaluation written by hand, to read beside the network and to measure it against.

Each term has a middlegame and an endgame value, blended by how many pieces are left. The numbers
are chosen by chess sense, not tuned. A pawn is about 100.
"""

from typing import Final, TypeAlias, final

from pawnstar.board.attacks import REACH, piece_attacks
from pawnstar.board.board import Board
from pawnstar.core.bitboard import (
    FILE_A,
    FILE_H,
    Bitboard,
    count,
    first_square,
    shifted,
    without_first,
)
from pawnstar.core.native import i64, vec
from pawnstar.core.piece import BLACK, KING, PAWN, REAL_PIECES, WHITE, Piece, Side, opponent
from pawnstar.core.score import Value, divide_toward_zero
from pawnstar.core.square import Square
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.nnue.original.shape import orient

Term: TypeAlias = tuple[i64, i64]  # middlegame, endgame

# fmt: off
#                                        -  pawn knight bishop rook queen king
MIDDLEGAME_MATERIAL: Final = vec[i64]([0,   90,  330,  345,  470, 1000,  0])
ENDGAME_MATERIAL: Final    = vec[i64]([0,  115,  305,  325,  540,  980,  0])
MOBILITY: Final            = vec[i64]([0,    0,    4,    4,    2,    1,  0])  # for each square
KING_DANGER: Final         = vec[i64]([0,    0,    2,    2,    3,    4,  0])  # for each square
MIDDLEGAME_CENTRE: Final   = vec[i64]([0,    0,    8,    4,    1,    1,  0])  # for each step in
ENDGAME_CENTRE: Final      = vec[i64]([0,    0,    6,    3,    0,    4, 10])
#                                      by rank from the owner's side, or by file from the edge
ENDGAME_PAWN_RANK: Final   = vec[i64]([0, 0, 3, 12, 28, 60, 110, 0])
PAWN_CENTRE_FILE: Final    = vec[i64]([0, 0, 3, 8])
KING_SHELTER_FILE: Final   = vec[i64]([20, 30, 5, -10])
# fmt: on
SHIELD_PAWN: Final = 12
BISHOP_PAIR: Final = 35
TEMPO: Final = 10
FULL_PHASE: Final = 24


def square_value(piece: Piece, square: i64) -> Term:
    """The piece-square tables, as a rule. `square` is as its owner sees it."""
    number: i64 = piece
    rank, file = square >> 3, min(square & 7, 7 - (square & 7))
    centre = file + min(rank, 7 - rank) - 3
    if piece is PAWN:
        return PAWN_CENTRE_FILE[file] * min(rank - 1, i64(3)), ENDGAME_PAWN_RANK[rank]
    if piece is KING:
        return KING_SHELTER_FILE[file] - 25 * rank, ENDGAME_CENTRE[number] * centre
    return MIDDLEGAME_CENTRE[number] * centre, ENDGAME_CENTRE[number] * centre


def material(board: Board, side: Side) -> Term:
    middlegame = endgame = i64(BISHOP_PAIR * (count(Bitboard(board.bishops & board.men(side))) > 1))
    for piece in REAL_PIECES:
        number: i64 = piece
        men = count(Bitboard(board.pieces(piece) & board.men(side)))
        middlegame += men * MIDDLEGAME_MATERIAL[number]
        endgame += men * ENDGAME_MATERIAL[number]
    return middlegame, endgame


def placement(board: Board, side: Side) -> Term:
    middlegame = endgame = i64(0)
    men = board.men(side)
    while men:
        square = first_square(men)
        early, late = square_value(board.piece_on(square), orient(side, square))
        middlegame += early
        endgame += late
        men = without_first(men)
    return middlegame, endgame


def weighted_reach(board: Board, side: Side, area: Bitboard, weights: vec[i64]) -> i64:
    """The squares of `area` that each of a side's pieces attacks, weighted by its kind."""
    total: i64 = 0
    pieces = Bitboard(board.men(side) & ~(board.pawns | board.kings))
    while pieces:
        square = first_square(pieces)
        piece = board.piece_on(square)
        number: i64 = piece
        reach = piece_attacks(piece, square, board.occupied()) & area
        total += weights[number] * count(Bitboard(reach))
        pieces = without_first(pieces)
    return total


def forward_of(side: Side) -> i64:
    return i64(8) if side is WHITE else i64(-8)


def mobility(board: Board, side: Side) -> Term:
    """Squares to go to, leaving out those that an enemy pawn guards."""
    enemy = opponent(side)
    pawns = board.pawns & board.men(enemy)
    guarded = shifted(Bitboard(pawns & ~FILE_A), forward_of(enemy) - 1)
    guarded = Bitboard(guarded | shifted(Bitboard(pawns & ~FILE_H), forward_of(enemy) + 1))
    total = weighted_reach(board, side, Bitboard(~(guarded | board.men(side))), MOBILITY)
    return total, total


def king_zone(king: Square, side: Side) -> Bitboard:
    return Bitboard(REACH[king].king | shifted(REACH[king].king, forward_of(side)))


def king_safety(board: Board, side: Side) -> Term:
    """Attackers are more dangerous together than apart, so the danger is squared."""
    zone = king_zone(board.king(side), side)
    shield = min(count(Bitboard(zone & board.pawns & board.men(side))), i64(3))
    danger = weighted_reach(board, opponent(side), zone, KING_DANGER)
    return SHIELD_PAWN * shield - min(danger * danger // 5, i64(400)), i64(0)


def tapered(board: Board, white: Term, black: Term) -> Value:
    """White's lead in one term."""
    minor_pieces = count(Bitboard(board.knights | board.bishops))
    phase = min(minor_pieces + 2 * count(board.rooks) + 4 * count(board.queens), i64(FULL_PHASE))
    blend = (white[0] - black[0]) * phase + (white[1] - black[1]) * (FULL_PHASE - phase)
    return divide_toward_zero(blend, FULL_PHASE)


def white_leads(board: Board) -> tuple[Value, Value, Value, Value, Value]:
    return (
        tapered(board, material(board, WHITE), material(board, BLACK)),
        tapered(board, placement(board, WHITE), placement(board, BLACK)),
        tapered(board, mobility(board, WHITE), mobility(board, BLACK)),
        tapered(board, king_safety(board, WHITE), king_safety(board, BLACK)),
        i64(TEMPO) if board.side is WHITE else i64(-TEMPO),
    )


def terms(board: Board) -> dict[str, int]:
    """The parts of the score by name, from White's view."""
    names = ("material", "placement", "mobility", "king safety", "tempo")
    return dict(zip(names, white_leads(board), strict=True))


@final
class ClassicalEvaluator(Evaluator):
    def __init__(self) -> None:
        super().__init__("classical")

    def score(self, board: Board) -> Value:
        leads = white_leads(board)
        total = leads[0] + leads[1] + leads[2] + leads[3] + leads[4]
        return total if board.side is WHITE else -total
