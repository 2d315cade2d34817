"""Which rows of the feature weights each position of a batch switches on.

A position is two *views*, the mover's and the other side's. Chess is the same in a mirror, so a
view whose king is on files e to h is mirrored onto a to d: we train four king buckets, each on
twice the data, and write out eight.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.compiling import compiled, kernel
from pawnstar.lab.train.original.tiles import LANES, load_row, store_row
from pawnstar.lab.train.records import BLACK, KIND, KING
from pawnstar.nnue.original.shape import FEATURES, KING_BUCKETS

BUCKETS = KING_BUCKETS // 2
OWN_KING = slice(64 * (KING - 1), 64 * KING)
# The backward pass works on at most this many views at a time, which fit a 512 KB cache.
RUN = 2048

# By man, as the mover sees it. Indices here are made unsigned, which spares a test for < 0.
_FIRST_FEATURES = np.array([384 * (man >= BLACK) + 64 * ((man & KIND) - 1) for man in range(16)])


class Views(NamedTuple):
    """A batch as a sparse matrix of views by features, stored both ways round.

    Views are sorted by bucket, side and number of men, and cut into *runs* of one bucket and side.
    """

    position: NDArray[np.int32]  # For each view, its place in the batch.
    feature_starts: NDArray[np.int32]  # For each view, where its part of `features` starts.
    features: NDArray[np.uint16]
    runs: NDArray[np.int64]  # For each run: bucket, side, first view, last view + 1.
    member_starts: NDArray[np.int32]  # For each run and feature, likewise in `members`.
    members: NDArray[np.uint16]  # The views that have a feature, counted from the run's first.


@compiled
def find_views(squares: NDArray[np.uint8]) -> Views:
    """The views of a batch of records' squares."""
    count = 2 * len(squares)
    unsorted = np.empty((count + 1, 33), np.uint16)  # The last row is for `_gather` to overrun.
    keys = np.empty(count, np.int64)
    _list_features(squares, unsorted, keys)

    key_starts = np.zeros(2 * BUCKETS * 64 + 1, np.int64)
    for key in keys:
        key_starts[key + 1] += 1
    key_starts = np.cumsum(key_starts)
    runs = np.empty((2 * BUCKETS + count // RUN, 4), np.int64)
    run_count = 0
    for group in range(2 * BUCKETS):
        end = key_starts[64 * group + 64]
        for first in range(key_starts[64 * group], end, RUN):
            for column, value in enumerate((group // 2, group % 2, first, min(first + RUN, end))):
                runs[run_count, column] = value
            run_count += 1
    order = np.empty(count, np.int32)
    for view in range(count):
        order[key_starts[keys[view]]] = view
        key_starts[keys[view]] += 1

    views = Views(
        np.empty(count, np.int32),
        np.zeros(count + 1, np.int32),
        np.empty(32 * count + LANES, np.uint16),
        runs[:run_count],
        np.zeros((run_count, FEATURES + 1), np.int32),
        np.empty(32 * count, np.uint16),
    )
    _gather(views, unsorted, keys, order)
    for run in range(run_count):
        _transpose(views, run)
    return views


@kernel
def _list_features(
    squares: NDArray[np.uint8], features: NDArray[np.uint16], keys: NDArray[np.int64]
) -> None:
    """For both views of each position, list the features and give the key to sort by."""
    for position in range(len(squares)):
        ours, theirs = features[2 * position], features[2 * position + 1]
        men = 0
        for pair in range(32):
            both = squares[position, pair]
            for half in range(2):
                man = both >> 4 * half & 15
                ours[np.uint32(men)] = _FIRST_FEATURES[np.uint32(man)] + 2 * pair + half
                men = min(32, men + (man != 0))
        our_king = their_king = 0
        for index in range(32):
            feature = ours[index] if index < men else 0
            theirs[index] = (feature + 384 if feature < 384 else feature - 384) ^ 56
            our_king += feature & 63 if feature >> 6 == KING - 1 else 0
            their_king += feature & 63 ^ 56 if feature >> 6 == KING + 5 else 0
        for side, (king, listed) in enumerate(((our_king, ours), (their_king, theirs))):
            mirror = 7 if king & 7 >= 4 else 0
            for index in range(32):
                listed[index] ^= mirror
            bucket = ((king ^ mirror) & 7) // 2 + (2 if king >= 32 else 0)
            keys[2 * position + side] = 64 * (2 * bucket + side) + men


@kernel
def _gather(
    views: Views, unsorted: NDArray[np.uint16], keys: NDArray[np.int64], order: NDArray[np.int32]
) -> None:
    start = 0
    for view, source in enumerate(order):
        # Copying a full set of lanes is quickest. The next view overwrites the surplus.
        store_row(views.features[start:], 0, load_row(unsorted[source], 0))
        start += keys[source] % 64
        views.feature_starts[view + 1], views.position[view] = start, source // 2


@kernel
def _transpose(views: Views, run: int) -> None:
    first, end = views.runs[run, 2], views.runs[run, 3]
    starts, features, members = views.member_starts[run], views.features, views.members
    bounds = views.feature_starts[first : end + 1]
    starts[0] = bounds[0]
    for feature in features[bounds[0] : bounds[-1]]:
        starts[feature] += 1
    for later in range(1, FEATURES + 1):
        starts[later] += starts[later - 1]
    # Each entry now marks a feature's end; filling backward brings it to the start.
    for member in range(end - first):
        for feature in features[bounds[member] : bounds[member + 1]]:
            place = starts[feature] - 1
            starts[feature], members[np.uint32(place)] = place, member
