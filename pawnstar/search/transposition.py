"""The transposition table: what earlier searches learned about a position, found by its key.

A cell is two words: the entry, and the key xor the entry. Workers share the table without locks;
if two write a cell at once, the words no longer agree with any key, and it reads as a miss.

    bits of an entry    0-25   26-41   42-51   52-53   54-61        62
    hold                move   score   depth   bound   generation   was a PV node

The smallest table has 65,536 cells, so a cell's place all but settles the low 16 bits of its key.
The second word uses those bits for the position's evaluation.

The original gives each key one cell. The modern search gives it a *cluster*: that cell and its
neighbour, which share a cache line. Each has its own rule for which entry gives way to which.
"""

from typing import Final, NewType, final

from pawnstar.board.zobrist import Key
from pawnstar.core.flags import COMPILED
from pawnstar.core.move import MOVE_BITS, MOVE_MASK, PackedMove, describe
from pawnstar.core.native import i64, u64
from pawnstar.core.score import INFINITY, Depth, Value
from pawnstar.core.words import Words

Entry = NewType("Entry", i64)
Bound = NewType("Bound", i64)

NO_ENTRY: Final = Entry(0)

NO_BOUND: Final = Bound(0)  # the position has only been evaluated
LOWER: Final = Bound(1)  # a cut node: one move reached beta, and another may be better still
UPPER: Final = Bound(2)  # an all node: no move raised alpha
EXACT: Final = Bound(3)  # a PV node; its score is both bounds at once

SCORE_SHIFT: Final[i64] = MOVE_BITS
DEPTH_SHIFT: Final = 42
BOUND_SHIFT: Final = 52
GENERATION_SHIFT: Final = 54
PV_SHIFT: Final = 62
SCORE_MASK: Final = 0xFFFF
DEPTH_MASK: Final = 0x3FF
BOUND_MASK: Final = 3
GENERATION_MASK: Final = 0xFF
EVALUATION_MASK: Final[u64] = 0xFFFF
DEPTH_OFFSET: Final = 512  # a depth can be negative

WORDS_PER_MEGABYTE: Final = (1 << 20) // 8


def new_entry(move: PackedMove, score: Value, depth: Depth, bound: Bound, is_pv: bool) -> Entry:
    return Entry(
        move
        | (score + INFINITY) << SCORE_SHIFT
        | (depth + DEPTH_OFFSET) << DEPTH_SHIFT
        | bound << BOUND_SHIFT
        | i64(is_pv) << PV_SHIFT
    )


def entry_move(entry: Entry) -> PackedMove:
    return PackedMove(entry & MOVE_MASK)


def entry_score(entry: Entry) -> Value:
    return (entry >> SCORE_SHIFT & SCORE_MASK) - INFINITY


def entry_depth(entry: Entry) -> Depth:
    return (entry >> DEPTH_SHIFT & DEPTH_MASK) - DEPTH_OFFSET


def entry_bound(entry: Entry) -> Bound:
    return Bound(entry >> BOUND_SHIFT & BOUND_MASK)


def entry_is_pv(entry: Entry) -> bool:
    return entry >> PV_SHIFT != 0


@final
class TranspositionTable:
    def __init__(self, words: Words) -> None:
        self.words: Final = words
        self.cells: Final = u64(words.size // 4 * 2)
        self.start: Final[i64] = words.size & 3  # see `private_table`
        self.generation: i64 = 0  # counts searches, so that stale entries give way
        self.is_empty = True
        self.evaluation: Value = 0  # that was stored with the entry last read

    def clear(self) -> None:
        if not self.is_empty:
            self.words.clear()
        self.generation = 0
        self.is_empty = True

    def start_search(self) -> None:
        self.generation = (self.generation + 1) & GENERATION_MASK
        self.is_empty = False

    def age_of(self, entry: Entry) -> i64:
        """How many searches ago it was stored."""
        return (self.generation - (entry >> GENERATION_SHIFT)) & GENERATION_MASK

    def cell_of(self, key: Key) -> i64:
        # Division is slow, and the usual sizes are powers of two, for which a mask does the same.
        if self.cells & (self.cells - 1) == 0:
            return i64(key & (self.cells - 1))
        return i64(key % self.cells)

    def prefetch(self, key: Key) -> None:
        self.words.prefetch(self.start + 2 * self.cell_of(key))

    def probe(self, key: Key) -> Entry:
        return self.read(self.cell_of(key), key)

    def read(self, cell: i64, key: Key) -> Entry:
        """The cell's entry, if it is this position's."""
        index = self.start + 2 * cell
        entry, check = self.words.read(index), self.words.read(index + 1)
        self.evaluation = i64(check & EVALUATION_MASK) - INFINITY
        return Entry(i64(entry)) if check ^ entry ^ key <= EVALUATION_MASK else NO_ENTRY

    def holds(self, cell: i64, key: Key) -> bool:
        index = self.start + 2 * cell
        return self.words.read(index) ^ self.words.read(index + 1) ^ key <= EVALUATION_MASK

    def occupant(self, cell: i64) -> Entry:
        """The cell's entry, whichever position it is for."""
        return Entry(i64(self.words.read(self.start + 2 * cell)))

    def store(self, cell: i64, key: Key, entry: Entry, evaluation: Value) -> None:
        index = self.start + 2 * cell
        dated = u64(entry | self.generation << GENERATION_SHIFT)
        check = (key ^ dated) & ~EVALUATION_MASK
        self.words.write(index, dated)
        self.words.write(index + 1, check | u64(evaluation + INFINITY))

    def permille_full(self) -> int:
        used = 0
        for cell in range(i64(1000)):
            if self.words.read(self.start + 2 * cell):
                used += 1
        return used


def private_table(megabytes: int) -> TranspositionTable:
    """With 0, a placeholder of one cluster.

    A vec's items follow five words of headers. Three spare ones put the first on a cache line.
    """
    return TranspositionTable(Words(3 + max(4, megabytes * WORDS_PER_MEGABYTE)))


def describe_entry(entry: Entry) -> str:
    """For a debugger."""
    if entry == NO_ENTRY:
        return "NO_ENTRY"
    if entry_bound(entry) == NO_BOUND:
        return "<Entry with only an evaluation>"
    relation = {LOWER: ">=", UPPER: "<=", EXACT: "="}[entry_bound(entry)]
    score = f"score {relation} {entry_score(entry)} at depth {entry_depth(entry)}"
    return f"<Entry {describe(entry_move(entry))}, {score}>"


if not COMPILED:
    readable = type("Entry", (int,), {"__slots__": (), "__repr__": describe_entry})
    globals().update(Entry=readable, NO_ENTRY=readable(NO_ENTRY))
