"""A row of the compiled network: 1024 values, placed to begin on a cache line.

A vector instruction reads up to 64 bytes, and takes twice as long if they lie in two cache lines. A
vec's items follow a 24-byte header, and so never begin on one. We skip the first few, and choose
among the blocks that the allocator offers.
"""

from collections import deque
from typing import Final, TypeAlias

from pawnstar.core.flags import COMPILED
from pawnstar.core.native import i16, i64, vec
from pawnstar.nnue.original.shape import WIDTH
from pawnstar.system.machine import CACHE_LINE, address_of

Row: TypeAlias = vec[i16]

# A row's values are `row[START:END]`.
START: Final[i64] = 20
END: Final[i64] = 1044
# With this length, blocks that glibc hands out one after another are placed alike.
LENGTH: Final[i64] = 1064
ATTEMPTS: Final = 8 if COMPILED else 0

# Blocks that were passed over. Held here, they are not offered again.
MISPLACED: Final[deque[Row]] = deque(maxlen=512)


def new_row(values: "memoryview[int]") -> Row:
    padded = bytes(2 * START) + values.tobytes() + bytes(2 * (LENGTH - START - WIDTH))
    items = memoryview(padded).cast("h")
    row = vec[i16](items)
    for _ in range(ATTEMPTS):
        if (address_of(row) + 2 * START) % CACHE_LINE == 0:
            break
        MISPLACED.append(row)
        MISPLACED.append(vec[i16]([0] * (LENGTH + 8)))  # a longer one shifts those that follow
        row = vec[i16](items)
    return row


def values_of(row: Row) -> list[int]:
    return [row[unit] for unit in range(START, END)]
