"""Which rows of the feature weights each position of a batch switches on.

A position is two *views*, the mover's and the other side's. Chess is the same in a mirror, so a
view whose king is on files e to h is mirrored onto a to d: we train four king buckets, each on
twice the data, and write out eight.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.boards import BLACK, KIND, KING
from training.compiling import compiled, kernel

FEATURES = 768
BUCKETS = 4
OWN_KING = slice(64 * (KING - 1), 64 * KING)
# The backward pass works on at most this many views at a time, so that they stay in the cache.
RUN = 1024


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
    unsorted = np.empty((count, 33), np.uint16)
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
        np.empty(32 * count, np.uint16),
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
        men = our_king = their_king = 0
        for square in range(64):
            man = squares[position, square >> 1] >> 4 * (square & 1) & 15
            ours[men] = (384 if man & BLACK else 0) + 64 * ((man & KIND) - 1) + square
            theirs[men] = (0 if man & BLACK else 384) + 64 * ((man & KIND) - 1) + (square ^ 56)
            men = min(32, men + (man != 0))
            our_king = square if man == KING else our_king
            their_king = square ^ 56 if man == BLACK | KING else their_king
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
        # Copying all 32 places is quickest. The next view overwrites the surplus.
        listed, features = unsorted[source], views.features[start:]
        for index in range(32):
            features[index] = listed[index]
        start += keys[source] % 64
        views.feature_starts[view + 1], views.position[view] = start, source // 2


@kernel
def _transpose(views: Views, run: int) -> None:
    first, end = views.runs[run, 2], views.runs[run, 3]
    starts, features = views.member_starts[run], views.features
    starts[0] = views.feature_starts[first]
    for index in range(views.feature_starts[first], views.feature_starts[end]):
        starts[features[index]] += 1
    for feature in range(FEATURES):
        starts[feature + 1] += starts[feature]
    # Each entry now marks a feature's end; filling backward brings it to the start.
    for view in range(first, end):
        for index in range(views.feature_starts[view], views.feature_starts[view + 1]):
            starts[features[index]] -= 1
            views.members[starts[features[index]]] = view - first
