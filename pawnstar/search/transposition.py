"""The transposition table: what earlier searches learned about a position, found by its key.

A cell is two words: the entry, and the key xor the entry. Workers share the table without locks;
if two write a cell at once, the words no longer agree with any key, and it reads as a miss.

    bits of an entry    0-25   26-41   42-51   52-53   54-61
    hold                move   score   depth   bound   generation
"""

from typing import Final, NewType, final

from pawnstar.board.zobrist import Key
from pawnstar.core.move import MOVE_BITS, Move
from pawnstar.core.native import i64, u64
from pawnstar.core.score import INFINITY, Depth, Score, is_mate
from pawnstar.core.words import Words

Entry = NewType("Entry", i64)  # zero where there is none
Bound = NewType("Bound", i64)

LOWER: Final = Bound(1)  # a cut node: one move reached beta, and another may be better still
UPPER: Final = Bound(2)  # an all node: no move raised alpha
EXACT: Final = Bound(3)  # a PV node

WORDS_PER_MEGABYTE: Final = (1 << 20) // 8
DEPTH_OFFSET: Final = 512  # a depth can be negative


def entry_move(entry: Entry) -> Move:
    return Move(entry & ((1 << MOVE_BITS) - 1))


def entry_score(entry: Entry) -> Score:
    return (entry >> 26 & 0xFFFF) - INFINITY


def entry_depth(entry: Entry) -> Depth:
    return (entry >> 42 & 0x3FF) - DEPTH_OFFSET


def entry_bound(entry: Entry) -> Bound:
    return Bound(entry >> 52 & 3)


def entry_generation(entry: Entry) -> i64:
    return entry >> 54


def proves_mate(entry: Entry) -> bool:
    """A bound on the wrong side, such as "at best mate in five", proves nothing."""
    score = entry_score(entry)
    return is_mate(score) and entry_bound(entry) != (UPPER if score > 0 else LOWER)


@final
class TranspositionTable:
    def __init__(self, words: Words) -> None:
        self.words: Final = words
        self.cells: Final = u64(words.size // 2)
        self.generation: i64 = 0  # counts searches, so that stale entries give way
        self.is_empty = True

    def clear(self) -> None:
        if not self.is_empty:
            self.words.clear()
        self.generation = 0
        self.is_empty = True

    def start_search(self) -> None:
        self.generation = (self.generation + 1) & 255
        self.is_empty = False

    def first_word(self, key: Key) -> i64:
        # Division is slow, and the usual sizes are powers of two, for which a mask does the same.
        if self.cells & (self.cells - 1) == 0:
            return 2 * i64(key & (self.cells - 1))
        return 2 * i64(key % self.cells)

    def prefetch(self, key: Key) -> None:
        self.words.prefetch(self.first_word(key))

    def probe(self, key: Key) -> Entry:
        index = self.first_word(key)
        entry = self.words.read(index)
        if entry and self.words.read(index + 1) ^ entry == key:
            return Entry(i64(entry))
        return Entry(0)

    def store(self, key: Key, move: Move, score: Score, depth: Depth, bound: Bound) -> None:
        """Replace the cell's entry. A mere bound spares a deeper one from this same search."""
        index = self.first_word(key)
        old = Entry(i64(self.words.read(index)))
        if bound != EXACT and entry_generation(old) == self.generation and entry_depth(old) > depth:
            return
        entry = u64(
            move
            | (score + INFINITY) << 26
            | (depth + DEPTH_OFFSET) << 42
            | bound << 52
            | self.generation << 54
        )
        self.words.write(index, entry)
        self.words.write(index + 1, key ^ entry)

    def permille_full(self) -> int:
        used = 0
        for cell in range(i64(1000)):
            if self.words.read(2 * cell):
                used += 1
        return used
