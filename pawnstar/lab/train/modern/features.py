"""Which rows of the transformer each position of a batch switches on, numbered as the engine does.

A position is two *views*, the mover's and the other side's. The forward pass wants each view's
rows, and the backward pass each row's views, so the batch is stored both ways round.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.attack_tables import attacks
from pawnstar.lab.train.compiling import compiled, inlined, kernel
from pawnstar.lab.train.records import (
    BLACK,
    KIND,
    KING,
    PAWN,
    Board,
    count_bits,
    find,
    occupancy,
    squares_with,
)
from pawnstar.lab.train.simd import first_bit
from pawnstar.nnue.modern import inputs
from pawnstar.nnue.modern.architecture import (
    FIRST_MAN,
    INPUTS,
    MEN,
    OUTPUT_BUCKETS,
    king_bucket,
    output_bucket,
)

RUN = 2048  # the backward pass works on so many positions at a time, which fit a 512 KB cache
GROUP = 4  # the layers take so many at a time
LONGEST_SEGMENT = 256  # so many bytes can be added up in 16 bits
MOST_INPUTS = inputs.CAPACITY

_FIRST_MEN = np.array([FIRST_MAN + MEN * king_bucket(square & 59) for square in range(64)])
_OUTPUT_BUCKETS = np.array([output_bucket(max(men, 1)) for men in range(33)])
_PAWN_PAIR_ROWS = np.array(list(inputs.PAWN_PAIR_ROWS), np.uint16)
_NEARBY_FILES = np.array(list(inputs.NEARBY_FILES), np.uint64)
_ONE = np.uint64(1)


class Batch(NamedTuple):
    """Its positions are sorted by their men. Repeats fill each output bucket to whole groups."""

    order: NDArray[np.int64]  # for each position, its place among the boards given
    men: NDArray[np.int64]
    bucket_starts: NDArray[np.int64]
    row_starts: NDArray[np.int64]  # for each position, where its part of `rows` starts
    rows: NDArray[np.uint16]  # for each input, the mover's row and then the other side's


class Segments(NamedTuple):
    """For each run, the views that use each row, in segments that are short enough to add up."""

    run_starts: NDArray[np.int64]
    rows: NDArray[np.uint16]  # each segment's
    ends: NDArray[np.uint32]  # of each segment's part of `views`
    views: NDArray[np.uint16]  # counted from the run's first


@compiled
def batch_of(boards: Board) -> Batch:
    men = np.array([count_bits(occupancy(boards[index])) for index in range(len(boards))])
    order, placed = np.empty(len(boards) + GROUP * OUTPUT_BUCKETS, np.int64), 0
    bucket_starts = np.zeros(OUTPUT_BUCKETS + 1, np.int64)
    for count in range(1, 33):
        for index in range(len(boards)):
            order[placed] = index
            placed += men[index] == count
        if count == 32 or _OUTPUT_BUCKETS[count] != _OUTPUT_BUCKETS[count + 1]:
            while placed % GROUP:
                order[placed], placed = order[placed - 1], placed + 1
            bucket_starts[_OUTPUT_BUCKETS[count] + 1] = placed
    row_starts, victims = np.zeros(placed + 1, np.int64), np.zeros(12, np.uint64)
    rows = np.empty(2 * (80 * placed + MOST_INPUTS), np.uint16)
    for position in range(placed):
        at = row_starts[position]
        if len(rows) < at + 2 * MOST_INPUTS:
            rows = np.concatenate((rows, rows))
        row_starts[position + 1] = _list_rows(boards[order[position]], victims, rows, at)
    return Batch(order[:placed], men[order[:placed]], bucket_starts, row_starts, rows)


@kernel
def _list_rows(board: Board, victims: NDArray[np.uint64], rows: NDArray[np.uint16], at: int) -> int:
    """As `pawnstar.nnue.modern.inputs` does. Says where they end."""
    white_king, black_king = find(board, KING), find(board, BLACK | KING)
    ours, theirs = 7 * (white_king >> 2 & 1), inputs.IS_BLACK | 56 | 7 * (black_king >> 2 & 1)
    our_men, their_men = _FIRST_MEN[white_king ^ ours], _FIRST_MEN[(black_king ^ theirs) & 63]
    occupied = men = occupancy(board)
    pawns = squares_with(board, PAWN) | squares_with(board, BLACK | PAWN)
    victims[:] = 0
    while men:
        square = first_bit(men)
        men &= men - _ONE
        kind, man = _kind_and_man(board, square)
        at = _add(
            rows, at, our_men + (kind << 7 | man ^ ours), their_men + (kind << 7 | man ^ theirs)
        )
        victims[np.uint64(2 * kind + (man >> 6))] |= attacks(
            board[np.uint64(square)], square, occupied
        )

    targets = occupied & ~(_ONE << np.uint64(white_king) | _ONE << np.uint64(black_king))
    for attacker in range(12):
        men = victims[attacker] & (targets if attacker >= 2 else targets & ~pawns)
        while men:
            kind, man = _kind_and_man(board, first_bit(men))
            men &= men - _ONE
            threat = 5 * (attacker >> 1) + kind << 8 | (attacker & 1) << 7 | man
            at = _add(rows, at, threat ^ ours, threat ^ (theirs | 128))

    while pawns:
        square = first_bit(pawns)
        pawns &= pawns - _ONE
        men, first = pawns & _NEARBY_FILES[square & 7], _kind_and_man(board, square)[1]
        while men:
            pair = first << 7 | _kind_and_man(board, first_bit(men))[1]
            men &= men - _ONE
            our_row = _PAWN_PAIR_ROWS[np.uint64(pair ^ (ours << 7 | ours))]
            at = _add(rows, at, our_row, _PAWN_PAIR_ROWS[np.uint64(pair ^ (theirs << 7 | theirs))])
    return at


@inlined
def _kind_and_man(board: Board, square: int) -> tuple[int, int]:
    """Indexes here and below are made unsigned, which spares Numba a test for < 0."""
    man = int(board[np.uint64(square)])
    return (man & KIND) - 1, (man & BLACK) << 3 | square


@inlined
def _add(rows: NDArray[np.uint16], at: int, ours: int, theirs: int) -> int:
    rows[np.uint64(at)], rows[np.uint64(at + 1)] = ours, theirs
    return at + 2


@compiled
def segments_of(batch: Batch) -> Segments:
    """A counting sort of each run's rows."""
    starts, count = batch.row_starts, len(batch.order)
    runs = (count + RUN - 1) // RUN
    most = runs * INPUTS + starts[count] // LONGEST_SEGMENT + 8
    found = Segments(
        np.zeros(runs + 1, np.int64),
        np.zeros(most, np.uint16),
        np.empty(most, np.uint32),
        np.empty(starts[count], np.uint16),
    )
    places, segment = np.empty(INPUTS, np.uint32), 0
    for run in range(runs):
        first, last = RUN * run, min(RUN * (run + 1), count)
        places[:] = 0
        for row in batch.rows[starts[first] : starts[last]]:
            places[row] += 1
        end = starts[first]
        for row in range(INPUTS):
            views, places[row] = int(places[row]), end
            while views > LONGEST_SEGMENT:
                views, end = views - LONGEST_SEGMENT, end + LONGEST_SEGMENT
                found.rows[segment], found.ends[segment], segment = row, end, segment + 1
            end += views
            found.rows[np.uint64(segment)], found.ends[np.uint64(segment)] = row, end
            segment += views > 0
        found.run_starts[run + 1] = segment
        for position in range(first, last):
            for at in range(starts[position], starts[position + 1], 2):
                for side in range(2):
                    row = batch.rows[np.uint64(at + side)]
                    found.views[places[row]] = 2 * (position - first) + side
                    places[row] += 1
    return found
