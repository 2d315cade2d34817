"""Which moves have done well elsewhere in this search, as a guide to which to try first."""

from typing import Final, final

from pawnstar.core.move import (
    ORIGINS_AND_TARGETS,
    PIECES_AND_TARGETS,
    PackedMove,
    is_quiet,
    origin_and_target,
    piece_and_target,
)
from pawnstar.core.native import i16, i32, i64, vec
from pawnstar.core.piece import WHITE, Side

MAX_CONTINUATION: Final = 16_384
MAX_SUCCESSES: Final = 1 << 30


@final
class History:
    """Where no move came before, `prior_move` is `NO_MOVE`, which has its slots like any other."""

    def __init__(self) -> None:
        self.successes: Final = vec[i32]([0] * (2 * ORIGINS_AND_TARGETS))
        # The same, counted apart for each move that came before.
        self.continuations: Final = vec[i16]([0] * (PIECES_AND_TARGETS * PIECES_AND_TARGETS))
        # The last quiet move to refute each move.
        self.countermoves: Final = vec[PackedMove]([PackedMove(0)] * PIECES_AND_TARGETS)

    def count_success(self, side: Side, move: PackedMove) -> None:
        index = successes_of(side) + origin_and_target(move)
        if self.successes[index] < MAX_SUCCESSES:
            self.successes[index] += 1

    def reward(self, side: Side, prior_move: PackedMove, move: PackedMove) -> None:
        self.count_success(side, move)
        if is_quiet(move):
            index = continuations_of(prior_move) + piece_and_target(move)
            if self.continuations[index] < MAX_CONTINUATION:
                self.continuations[index] += 1

    def merit(self, side: Side, prior_move: PackedMove, move: PackedMove) -> i64:
        anywhere = successes_of(side) + origin_and_target(move)
        here = continuations_of(prior_move) + piece_and_target(move)
        return i64(self.successes[anywhere]) + i64(self.continuations[here])

    def countermove(self, prior_move: PackedMove) -> PackedMove:
        index = piece_and_target(prior_move)
        return self.countermoves[index]

    def set_countermove(self, prior_move: PackedMove, move: PackedMove) -> None:
        self.countermoves[piece_and_target(prior_move)] = move


def successes_of(side: Side) -> i64:
    return i64(0) if side is WHITE else i64(ORIGINS_AND_TARGETS)


def continuations_of(prior_move: PackedMove) -> i64:
    return piece_and_target(prior_move) * PIECES_AND_TARGETS
