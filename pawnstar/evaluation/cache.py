"""Recent evaluations by key, since the search meets many positions more than once."""

from typing import Final, final

from pawnstar.board.zobrist import Key
from pawnstar.core.native import i64, u64
from pawnstar.core.score import INFINITY, Score
from pawnstar.core.words import Words

SLOTS: Final = 1 << 20
SCORE_MASK: Final[u64] = 0xFFFF
MISS: Final = INFINITY


def slot_of(key: Key) -> i64:
    return i64(key & (SLOTS - 1))


@final
class EvaluationCache:
    """A key's low 20 bits choose the slot, which holds its top 48 bits and the score."""

    def __init__(self) -> None:
        self.slots: Final = Words(SLOTS)
        self.salt: u64 = 0

    def clear(self) -> None:
        """Keys are stored salted, so a new salt disowns every slot without touching 8 MB."""
        self.salt += SLOTS

    def prefetch(self, key: Key) -> None:
        self.slots.prefetch(slot_of(key))

    def probe(self, key: Key) -> Score:
        """The score, or `MISS`."""
        # If the keys match they cancel, and only the score is left.
        difference = self.slots.read(slot_of(key)) ^ self.salt ^ key & ~SCORE_MASK
        if difference > SCORE_MASK:
            return MISS
        return i64(difference) - INFINITY

    def store(self, key: Key, score: Score) -> None:
        slot = key & ~SCORE_MASK ^ self.salt | u64(score + INFINITY)
        self.slots.write(slot_of(key), slot)
