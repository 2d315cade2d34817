"""The score that the net should give a position: the teacher's, amended where the game is won.

The teacher has learnt who wins, not how. It rates king and pawn against king near 4,000, and king
and queen near 2,200 wherever they stand, so an engine that believed it would neither promote nor
mate. Once a win is sure, we let the teacher's figure level off and count signs of progress instead.
All figures are in the teacher's units, in which an extra pawn is about 250.
"""

import numpy as np

from training.boards import (
    BISHOP,
    BLACK,
    KIND,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    Board,
    find,
    is_light,
)
from training.compiling import kernel
from training.teacher import Teacher, evaluate

LIKELY_WIN, SURE_WIN, FORCED_MATE = 700, 1700, 3000
KNEE, HEADROOM = 1000, 700

_WORTH = np.array([0, 120, 360, 360, 600, 1080, 0])
_MOST_MATERIAL = 3000


@kernel
def label(teacher: Teacher, board: Board, turn: int) -> int:
    """The score for the side to move."""
    for side in (turn, turn ^ BLACK):
        if _army(board, side ^ BLACK) == 0:
            if _can_force_mate(board, side):
                return _with_progress(FORCED_MATE, board, side) * (1 if side == turn else -1)
            if find(board, side | PAWN) < 0:
                return 0
    score = evaluate(teacher, board, turn)
    if score > LIKELY_WIN:
        return _with_progress(score, board, turn)
    if score < -LIKELY_WIN:
        return -_with_progress(-score, board, turn ^ BLACK)
    return score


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
    sureness = min(1.0, (score - LIKELY_WIN) / (SURE_WIN - LIKELY_WIN))
    excess = max(0, score - KNEE)
    return int(score - excess + HEADROOM * excess / (HEADROOM + excess) + sureness * progress)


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
def _army(board: Board, side: int) -> int:
    """How many men a side has besides its king."""
    men = 0
    for square in range(64):
        men += side < board[square] < side + KING
    return men
