"""Magic bitboards: a slider's attacks in one multiplication and one look-up.

Only the men on a slider's own lines can block it. Multiplying those few bits by a well-chosen
number gathers them in the top of the word, where they index a table of ready answers. The numbers
are found by trial, in scripts/dump_magics.py.
"""

from typing import Final, final

from pawnstar.board.rays import Step, blocking_squares, line, subsets
from pawnstar.core.bitboard import ALL_BITS, Bitboard, count
from pawnstar.core.native import i64, u64, vec
from pawnstar.core.square import Square


@final
class Magic:
    """The attacks of one kind of slider from one square."""

    def __init__(self, square: Square, axes: list[Step], multiplier: u64) -> None:
        # The axes do not affect each other. Tracing each alone leaves far fewer rays to walk.
        first, second = [attacks_along(square, axis) for axis in axes]
        self.mask: Final = Bitboard(
            blocking_squares(square, axes[0]) | blocking_squares(square, axes[1])
        )
        self.multiplier: Final = multiplier
        self.shift: Final = u64(64 - count(self.mask))
        self.answers: Final = vec[Bitboard]([Bitboard(0)] * (1 << count(self.mask)))
        for first_blockers, first_attacks in first:
            for second_blockers, second_attacks in second:
                index = self.index(Bitboard(first_blockers | second_blockers))
                self.answers[index] = Bitboard(first_attacks | second_attacks)

    def attacks(self, occupied: Bitboard) -> Bitboard:
        index = self.index(occupied)
        return self.answers[index]

    def index(self, occupied: Bitboard) -> i64:
        return i64(((occupied & self.mask) * self.multiplier & ALL_BITS) >> self.shift)


def attacks_along(square: Square, axis: Step) -> list[tuple[Bitboard, Bitboard]]:
    """Each arrangement of blockers on one axis, with the attacks that it leaves."""
    return [(each, line(square, axis, each)) for each in subsets(blocking_squares(square, axis))]
