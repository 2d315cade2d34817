"""Recent evaluations by key, since the search meets many positions more than once."""

from typing import Final, final

from pawnstar.board.zobrist import Key
from pawnstar.core.native import i64, u64
from pawnstar.core.score import INFINITY, Value
from pawnstar.core.words import Words

SLOTS: Final = 1 << 20
SCORE_MASK: Final[u64] = 0xFFFF
MISS: Final[Value] = INFINITY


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

    def probe(self, key: Key) -> Value:
        """The score, or `MISS`."""
        slot = self.slots.read(slot_of(key))
        if (slot & ~SCORE_MASK) != self.label(key):
            return MISS
        return i64(slot & SCORE_MASK) - INFINITY

    def store(self, key: Key, score: Value) -> None:
        self.slots.write(slot_of(key), self.label(key) | u64(score + INFINITY))

    def label(self, key: Key) -> u64:
        return (key ^ self.salt) & ~SCORE_MASK
