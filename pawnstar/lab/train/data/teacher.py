"""Stockfish's net, evaluated here because asking Stockfish is a thousand times slower.

Its rows fill 138 MB, and memory is slow. So positions are taken many at a time, grouped by their
king, and one *tile* of 128 units at a time. The rows that those need fit in the cache.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.compiling import compiled, kernel
from pawnstar.lab.train.data.stockfish_net import StockfishNet
from pawnstar.lab.train.records import BLACK, KIND, KING, Board, count_bits, find, occupancy
from pawnstar.lab.train.simd import (
    aligned,
    first_bit,
    item,
    load,
    maximum,
    minimum,
    nonzero,
    store,
    total,
)

RUN = 4096  # views at a time. A view is a position from one side's perspective


class Teacher(NamedTuple):
    """A tile holds 64 units of the first half, and then the 64 that they are multiplied with."""

    scale: float
    bias: NDArray[np.int16]  # by tile
    rows: NDArray[np.int16]  # by king bucket, tile and feature
    material: NDArray[np.int32]  # by king bucket, feature and set of layers
    first_bias: NDArray[np.int32]
    first: NDArray[np.int16]  # by tile, set of layers, side and input
    second_bias: NDArray[np.int32]
    second: NDArray[np.int16]  # by set and input
    last_bias: NDArray[np.int32]
    last: NDArray[np.int32]


class Changes(NamedTuple):
    """For a run of views: the features to add to and remove from the sums of the one before."""

    features: NDArray[np.uint16]
    ends: NDArray[np.int64]  # of each view's added features, and of its removed ones
    is_fresh: NDArray[np.bool_]  # it starts from the bias instead
    weights: NDArray[np.int64]  # which of the next layer's


def teacher_of(net: StockfishNet) -> Teacher:
    layers, tiles = net.layers, len(net.bias) // 128
    first = layers["first"].reshape(8, 16, 2, tiles, 64).transpose(3, 0, 2, 4, 1)
    return Teacher(
        net.scale,
        aligned(net.bias.reshape(2, tiles, 64).swapaxes(0, 1)),
        aligned(net.rows.reshape(32, 704, 2, tiles, 64).transpose(0, 3, 1, 2, 4)),
        net.material.reshape(32, 704, 8).copy(),
        layers["first_bias"].copy(),
        aligned(first.astype(np.int16)),
        layers["second_bias"].copy(),
        aligned(layers["second"].swapaxes(1, 2).astype(np.int16)),
        layers["last_bias"].copy(),
        layers["last"].astype(np.int32),
    )


@compiled
def evaluate(teacher: Teacher, boards: Board) -> NDArray[np.int32]:
    """Of boards with white to move, in the labels' unit. Like neighbours make it quicker."""
    count = len(boards)
    buckets = np.empty(2 * count, np.int64)  # white's views, and then black's
    for view in range(2 * count):
        king = find(boards[view % count], BLACK * (view >= count) | KING)
        king ^= _flip(king, view >= count)
        buckets[view] = 4 * (7 - (king >> 3)) + 7 - (king & 7)
    first, material = np.zeros((count, 16), np.int32), np.zeros(count, np.int64)
    changes = Changes(
        np.empty(32 * RUN, np.uint16),
        np.empty((RUN, 2), np.int64),
        np.empty(RUN, np.bool_),
        np.empty(RUN, np.int64),
    )
    scratch, products = np.zeros((2, 64), np.uint8), np.zeros(64, np.int16)
    for bucket in range(32):
        views = np.flatnonzero(buckets == bucket)
        for start in range(0, len(views), RUN):
            run = views[start : start + RUN]
            _list_changes(boards, run, teacher.material[bucket], scratch, changes, material)
            sums = np.zeros((len(run), 16), np.int32)
            for tile in range(len(teacher.bias)):
                rows, bias = teacher.rows[bucket, tile], teacher.bias[tile]
                _add_tile(rows, bias, teacher.first[tile], changes, products, sums)
            for place in range(len(run)):
                at = 16 * (run[place] % count)
                store(first, at, load(first, at, 16) + load(sums, 16 * place, 16))
    scores = np.empty(count, np.int32)
    for index in range(count):
        positional = _later_layers(teacher, first[index], _stack(boards[index]))
        scores[index] = int(teacher.scale * (int(material[index] / 32) + int(positional / 16)))
    return scores


@kernel
def _flip(king: int, is_black: bool) -> int:
    """Each side sees itself at the bottom, with its king on the right."""
    return 56 * is_black | (7 if king & 7 < 4 else 0)


@kernel
def _stack(board: Board) -> int:
    return (count_bits(occupancy(board)) - 1) // 4


@kernel
def _list_changes(
    boards: Board,
    run: NDArray[np.int64],
    material_rows: NDArray[np.int32],
    scratch: NDArray[np.uint8],
    changes: Changes,
    material: NDArray[np.int64],
) -> None:
    before, now, listed = scratch[0], scratch[1], 0  # each square's kind of feature, from 1
    for place in range(len(run)):
        index, is_black = run[place] % len(boards), run[place] >= len(boards)
        board = boards[index]
        flip, stack = _flip(find(board, BLACK * is_black | KING), is_black), _stack(board)
        now[:] = 0
        men = occupancy(board)
        while men:
            square = first_bit(men)
            men &= men - np.uint64(1)
            man = board[square]
            plane = 2 * ((man & KIND) - 1) + ((man >= BLACK) != is_black and man & KIND != KING)
            now[square ^ flip] = plane + 1
            material[index] += (1 - 2 * is_black) * material_rows[
                64 * plane + (square ^ flip), stack
            ]

        changed = nonzero(load(before, 0, 64) - load(now, 0, 64))
        added, removed = changed & occupancy(now), changed & occupancy(before)
        is_fresh = place == 0 or count_bits(added) + count_bits(removed) >= count_bits(
            occupancy(now)
        )
        if is_fresh:
            added, removed = occupancy(now), np.uint64(0)
        for part, (squares, planes) in enumerate(((added, now), (removed, before))):
            while squares:
                square = first_bit(squares)
                squares &= squares - np.uint64(1)
                changes.features[listed] = 64 * (planes[square] - 1) + square
                listed += 1
            changes.ends[place, part] = listed
        changes.is_fresh[place], changes.weights[place] = is_fresh, 2 * stack + is_black
        store(before, 0, load(now, 0, 64))


@kernel
def _add_tile(
    rows: NDArray[np.int16],
    bias: NDArray[np.int16],
    weights: NDArray[np.int16],
    changes: Changes,
    products: NDArray[np.int16],
    sums: NDArray[np.int32],
) -> None:
    """One tile's share of the next layer's sums. Most of its products are zero, and are skipped."""
    left, right, start = load(bias, 0, 64), load(bias, 64, 64), 0
    for place in range(len(sums)):
        if changes.is_fresh[place]:
            left, right = load(bias, 0, 64), load(bias, 64, 64)
        middle, end = changes.ends[place]
        for change in range(start, middle):
            row = 128 * item(changes.features, change)
            left, right = left + load(rows, row, 64), right + load(rows, row + 64, 64)
        for change in range(middle, end):
            row = 128 * item(changes.features, change)
            left, right = left - load(rows, row, 64), right - load(rows, row + 64, 64)
        start = end
        product = minimum(maximum(left, 0), 127) * minimum(maximum(right, 0), 127) >> 7
        store(products, 0, product)
        live, found = nonzero(product), load(sums, 16 * place, 16)
        while live:
            unit = first_bit(live)
            live &= live - np.uint64(1)
            row = 16 * (64 * changes.weights[place] + unit)
            found += load(weights, row, 16) * item(products, unit)
        store(sums, 16 * place, found)


@kernel
def _later_layers(teacher: Teacher, sums: NDArray[np.int32], stack: int) -> int:
    second = load(teacher.second_bias, 32 * stack, 32)
    for unit in range(15):
        first = np.int64(sums[unit] + teacher.first_bias[stack, unit])
        row = 32 * (32 * stack + unit)
        second += load(teacher.second, row, 32) * min(127, first * first >> 19)
        second += load(teacher.second, row + 32 * 15, 32) * min(127, max(0, first >> 6))
    last = minimum(maximum(second >> 6, 0), 127) * load(teacher.last, 32 * stack, 32)
    # The sixteenth unit skips the other layers.
    skip = int((sums[15] + teacher.first_bias[stack, 15]) * 9600 / 8128)
    return int(teacher.last_bias[stack] + skip + total(last))
