"""Playing below full strength, by a person's kinds of mistake.

A level does not look far, misjudges a little, and at the low end never thinks of most moves. But it
sees what anyone would: a mate in one, and that a man which has just captured can be taken back. It
plays alike on any machine that has the time for its nodes.

docs/strength.md says what the ratings are anchored to.
"""

import math
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.move import PackedMove, is_capture, is_quiet, origin_of, target_of
from pawnstar.evaluation.noisy import NoisyEvaluator
from pawnstar.movegen.legal import legal_moves
from pawnstar.movegen.see import see_ge
from pawnstar.search.base import Search
from pawnstar.search.messages import Request
from pawnstar.search.modern.geometry import distance, ranks_to_go
from pawnstar.search.transposition import private_table

FULL_STRENGTH: Final = 20
ELO_BY_LEVEL: Final = tuple(
    zip(range(0, 17, 2), (100, 435, 705, 1050, 1375, 1765, 2075, 2350, 2585), strict=True)
)
# Each of these is given for level 0, with what a level multiplies it by.
NODES: Final = (18, 1.41)
MOVES_CONSIDERED: Final = (3.4, 1.25)
ERROR: Final = (6.3, 0.864)  # in pawns
MOST_ERROR: Final = 1.5  # more would be as good as not counting the men
RECAPTURE_NODES: Final = 4000
MIN_ELO: Final = ELO_BY_LEVEL[0][1]
MAX_ELO: Final = ELO_BY_LEVEL[-1][1]


def handicapped(
    search: Search, request: Request, level: float, chance: Random
) -> tuple[Search, Request]:
    """A search of its own, so that its scores never mix with sound ones, and its request."""
    board, limits = request.board, request.limits
    nodes, error_in_pawns = round(at_level(level, *NODES)), min(at_level(level, *ERROR), MOST_ERROR)
    wanted = max(request.multipv, int(at_level(level, *MOVES_CONSIDERED) + chance.random()))
    # The easier a move, the likelier that it comes first.
    moves = sorted(
        request.moves, key=lambda move: -math.pow(1 - chance.random(), difficulty(board, move))
    )
    is_alert = chance.random() < (level + 8) / 10  # always, from level 2
    if is_alert and any(is_recapture(board, move) for move in moves):
        nodes, error_in_pawns = max(nodes, RECAPTURE_NODES), 0
    spread = round(error_in_pawns * int(search.evaluator.pawn_value))
    evaluator = NoisyEvaluator(search.evaluator, spread, chance.getrandbits(64))
    limits = replace(limits, nodes=nodes if limits.nodes is None else min(limits.nodes, nodes))
    request = replace(request, limits=limits, moves=moves[:wanted])
    return type(search)(private_table(1), evaluator, search.using), request


def at_level(level: float, start: float, growth: float) -> float:
    return start * math.pow(growth, level)


def is_recapture(board: Board, move: PackedMove) -> bool:
    last = board.last_move
    return is_capture(last) and target_of(move) is target_of(last) and see_ge(board, move, 0)


def difficulty(board: Board, move: PackedMove) -> float:
    """How hard a move is to think of. People miss long moves, and most of all backward ones."""
    after = board.after(move)
    if after.checkers and not legal_moves(after):
        return -1
    if is_recapture(board, move):
        return 0
    origin, target = origin_of(move), target_of(move)
    is_backward = ranks_to_go(target, board.side) > ranks_to_go(origin, board.side)
    hardness = 1 + 0.15 * int(distance(origin, target)) + 0.6 * is_backward
    if not see_ge(board, move, 0):
        return hardness  # nobody is drawn to giving a man away
    is_forcing = not is_quiet(move) or after.checkers != 0
    return hardness * (0.15 if is_forcing else 0.7)


def level_for_elo(elo: int) -> float:
    for (low_level, low_elo), (high_level, high_elo) in pairwise(ELO_BY_LEVEL):
        if elo <= high_elo:
            share = max(0, elo - low_elo) / (high_elo - low_elo)
            return low_level + share * (high_level - low_level)
    return ELO_BY_LEVEL[-1][0]


def elo_for_level(level: int) -> int | None:
    """None above the levels whose ratings are known."""
    for (low_level, low_elo), (high_level, high_elo) in pairwise(ELO_BY_LEVEL):
        if level <= high_level:
            return low_elo + (high_elo - low_elo) * (level - low_level) // (high_level - low_level)
    return None
