"""The score that the net should give a position: the teacher's, amended where the result is known.

The teacher has learnt who wins, not how. It rates king and pawn against king near 4,000, and king
and queen near 2,200 wherever they stand, so an engine that believed it would neither promote nor
mate. Once a win is sure, we let the teacher's figure level off and count signs of progress instead.
Endings that are drawn for all the extra material get none of that, and a score near zero.
All figures are in the teacher's units, in which an extra pawn is about 250.
"""

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.compiling import compiled, kernel
from pawnstar.lab.train.records import (
    BISHOP,
    BLACK,
    KIND,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Board,
    find,
    is_light,
)

LIKELY_WIN, SURE_WIN, FORCED_MATE = 700, 1700, 3000
KNEE, HEADROOM = 1000, 700
DRAWISH = 300

_WORTH = np.array([0, 120, 360, 360, 600, 1080, 0])
_MOST_MATERIAL = 3000
_POINTS = np.array([0, 0, 3, 3, 5, 10, 0])  # Such that a queen beats two minor pieces.


@compiled
def amended_labels(boards: Board, scores: NDArray[np.int32]) -> NDArray[np.int16]:
    """For white, who is to move."""
    labels = np.empty(len(boards), np.int16)
    for index in range(len(boards)):
        labels[index] = _label(int(scores[index]), boards[index], WHITE)
    return labels


@kernel
def _label(score: int, board: Board, turn: int) -> int:
    for side in (turn, turn ^ BLACK):
        if _army(board, side ^ BLACK) == 0:
            sign = 1 if side == turn else -1
            if _can_force_mate(board, side):
                return sign * _with_progress(FORCED_MATE, board, side)
            return sign * _amended(max(0, sign * score), board, side)
    return _amended(score, board, turn) if score >= 0 else -_amended(-score, board, turn ^ BLACK)


@kernel
def _amended(score: int, board: Board, ahead: int) -> int:
    """For the side that the teacher favours."""
    defenders = _army(board, ahead ^ BLACK)
    pieces, their_pieces = _piece_points(board, ahead), _piece_points(board, ahead ^ BLACK)
    has_pawns = find(board, ahead | PAWN) >= 0
    if _is_corner_held(board, ahead) or not (has_pawns or _can_force_mate(board, ahead)):
        # The defender's own men may rob the king of a square, or of a stalemate.
        return score // 16 if defenders else 0
    if not has_pawns and pieces <= _POINTS[QUEEN] and pieces - their_pieces <= _POINTS[BISHOP]:
        return min(score // 2, DRAWISH)  # A rook against a bishop, say, or with one against a rook.
    if find(board, ahead | QUEEN) >= 0 and defenders == 1 and 0 < their_pieces <= _POINTS[ROOK]:
        score = max(score, SURE_WIN)  # The teacher has its doubts, but the tables have none.
    return _with_progress(score, board, ahead) if score > LIKELY_WIN else score


@kernel
def _is_corner_held(board: Board, side: int) -> bool:
    """Whether this side has only one rook's pawns, and no way to drive the king from their path."""
    pawn = find(board, side | PAWN)
    if pawn < 0 or 0 < pawn & 7 < 7:
        return False
    corner = pawn & 7 | (0 if side == BLACK else 56)
    for square in range(64):
        man = board[square]
        if side < man < side + KING and not (
            (man == side | PAWN and square & 7 == pawn & 7)
            or (man == side | BISHOP and is_light(square) != is_light(corner))
        ):
            return False
    king = find(board, side ^ BLACK | KING)
    return abs((king & 7) - (corner & 7)) <= 1 and abs((king >> 3) - (corner >> 3)) <= 1


@kernel
def _with_progress(score: int, board: Board, winner: int) -> int:
    material = advancement = 0
    for square in range(64):
        man = board[square]
        material += _WORTH[man & KIND] if man & BLACK == winner else -_WORTH[man & KIND]
        if man == winner | PAWN:
            rank = 7 - (square >> 3) if winner == BLACK else square >> 3
            advancement += 8 * rank * rank
    progress = min(max(material, 0), _MOST_MATERIAL)
    # These grow as the defenders fall, so that taking one never looks like a step back.
    defenders = _army(board, winner ^ BLACK)
    if defenders < 4:
        hunt = _king_hunt(board, winner) if _can_force_mate(board, winner) else 0
        progress += (advancement + hunt) * (4 - defenders) // 4
    progress = progress * (min(score, SURE_WIN) - LIKELY_WIN) // (SURE_WIN - LIKELY_WIN)
    excess = max(0, score - KNEE)
    return int(score - excess + HEADROOM * excess // (HEADROOM + excess) + progress)


@kernel
def _king_hunt(board: Board, winner: int) -> int:
    """Credit for driving their king toward a corner, and for following it with ours."""
    ours, theirs = find(board, winner | KING), find(board, winner ^ BLACK | KING)
    file, rank = theirs & 7, theirs >> 3
    from_centre = max(3 - file, file - 4) + max(3 - rank, rank - 4)
    apart = abs(file - (ours & 7)) + abs(rank - (ours >> 3))
    credit = 80 * from_centre + 40 * (14 - apart)
    bishop = find(board, winner | BISHOP)
    if _army(board, winner) == 2 and bishop >= 0 and find(board, winner | KNIGHT) >= 0:
        # Bishop and knight mate only in a corner of the bishop's colour.
        credit += 80 * (abs(file - rank) if is_light(bishop) else abs(7 - file - rank))
        credit -= 60 * from_centre
    return credit


@kernel
def _can_force_mate(board: Board, side: int) -> bool:
    """Whether this side's pieces, without promoting, can mate a bare king."""
    light = dark = knights = 0
    for square in range(64):
        man = board[square]
        if man == side | ROOK or man == side | QUEEN:
            return True
        knights += man == side | KNIGHT
        light |= man == side | BISHOP and is_light(square)
        dark |= man == side | BISHOP and not is_light(square)
    return light + dark + min(knights, 1) >= 2 or knights >= 3


@kernel
def _piece_points(board: Board, side: int) -> int:
    points = 0
    for square in range(64):
        points += _POINTS[board[square] & KIND] * (board[square] & BLACK == side)
    return points


@kernel
def _army(board: Board, side: int) -> int:
    """How many men a side has besides its king."""
    men = 0
    for square in range(64):
        men += side < board[square] < side + KING
    return men
