"""Stockfish 15.1's net, evaluated here because asking Stockfish is a thousand times slower.

`evaluate` gives the figure that Stockfish's `eval` prints as "NNUE evaluation", but for the side
to move and in Stockfish's internal units, of which 361 make its printed pawn.
"""

import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.boards import BLACK, EMPTY, KIND, KING, Board, count_men, find
from training.compiling import kernel
from training.lanes import LANES, aligned, load, store, total, zeros
from training.stockfish import Stockfish

UNITS_PER_PAWN = 361
WIDTH = 1024
FEATURES = 32 * 704

_ARCHITECTURE = bytes.fromhex("202ff37af22e101c")
# What follows the accumulators. There are eight of these, chosen by the number of men.
_LAYERS = np.dtype(
    [
        ("hash", "<u4"),
        ("first_bias", "<i4", 16),
        ("first", "i1", (16, WIDTH)),
        ("second_bias", "<i4", 32),
        ("second", "i1", (32, 32)),
        ("last_bias", "<i4"),
        ("last", "i1", 32),
    ]
)
_FILE = np.dtype(
    [
        ("bias", "<i2", WIDTH),
        ("rows", "<i2", (FEATURES, WIDTH)),
        ("material", "<i4", (FEATURES, 8)),
        ("layers", _LAYERS, 8),
    ]
)


class Accumulators(NamedTuple):
    """For each colour and square of its king, the last board seen and that board's sums.

    Positions arrive in families, so catching up from the last one takes only a few rows.
    """

    bias: NDArray[np.int16]
    rows: NDArray[np.int16]
    material_rows: NDArray[np.int32]
    boards: Board
    sums: NDArray[np.int16]
    material: NDArray[np.int32]
    changes: NDArray[np.int64]  # Room for a list of features, each with its sign.


class Teacher(NamedTuple):
    accumulators: Accumulators
    first_bias: NDArray[np.int32]
    first: NDArray[np.int16]
    second_bias: NDArray[np.int32]
    second: NDArray[np.int16]  # A row for each input, padded to fill the lanes.
    last_bias: NDArray[np.int32]
    last: NDArray[np.int16]
    inputs: NDArray[np.int16]  # Room to work in, as is the next.
    hidden: NDArray[np.int32]


def export_teacher(stockfish: Stockfish) -> Teacher:
    """Have Stockfish write out the net that is built into it, and read that."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "teacher.nnue")
        stockfish.ask(f"export_net {path}")
        data = path.read_bytes() if path.exists() else b""
    if not data.startswith(_ARCHITECTURE) or len(data) < _FILE.itemsize:
        raise ValueError("the teacher must be Stockfish 15.1; this program has another net")
    net: Any = np.frombuffer(data[-_FILE.itemsize :], _FILE)[0]
    layers = net["layers"]
    second = np.pad(layers["second"].astype(np.int16), [(0, 0), (0, LANES - 32), (0, 0)])
    return Teacher(
        Accumulators(
            aligned(net["bias"]),
            aligned(net["rows"]),
            net["material"].copy(),
            np.zeros((128, 64), np.uint8),
            aligned(np.tile(net["bias"], (128, 1))),
            np.zeros((128, 8), np.int32),
            np.zeros((129, 2), np.int64),
        ),
        layers["first_bias"].copy(),
        aligned(layers["first"].astype(np.int16)),
        np.pad(layers["second_bias"], [(0, 0), (0, LANES - 32)]),
        second.swapaxes(1, 2).copy(),
        layers["last_bias"].copy(),
        layers["last"].astype(np.int16),
        aligned(np.zeros(WIDTH, np.int16)),
        np.zeros(LANES, np.int32),
    )


@kernel
def evaluate(teacher: Teacher, board: Board, turn: int) -> int:
    stack = (count_men(board) - 1) // 4
    accumulators, inputs, hidden = teacher.accumulators, teacher.inputs, teacher.hidden
    ours = _catch_up(accumulators, board, turn)
    theirs = _catch_up(accumulators, board, turn ^ BLACK)
    _multiply_halves(accumulators.sums[ours], inputs[: WIDTH // 2])
    _multiply_halves(accumulators.sums[theirs], inputs[WIDTH // 2 :])

    second = load(teacher.second_bias, stack)
    for unit in range(15):
        first = teacher.first_bias[stack, unit] + _dot(teacher.first[stack, unit], inputs)
        second += load(teacher.second[stack], unit) * min(127, first * first >> 19)
        second += load(teacher.second[stack], 15 + unit) * min(127, max(0, first >> 6))
    store(hidden, 0, second)
    # The sixteenth unit skips the other layers.
    skip = teacher.first_bias[stack, 15] + _dot(teacher.first[stack, 15], inputs)
    positional = teacher.last_bias[stack] + int(skip * 9600 / 8128)
    for unit in range(32):
        positional += teacher.last[stack, unit] * min(127, max(0, hidden[unit] >> 6))

    material = accumulators.material[ours, stack] - accumulators.material[theirs, stack]
    return int((int(material / 2) + positional) / 16)


@kernel
def _catch_up(accumulators: Accumulators, board: Board, colour: int) -> int:
    """Bring this colour's sums up to date, and say which slot holds them."""
    king = find(board, colour | KING)
    slot = 8 * colour + king
    # Each side sees itself at the bottom, with its king on the right.
    flip = (56 if colour == BLACK else 0) | (7 if king & 7 < 4 else 0)
    bucket = 4 * (7 - ((king ^ flip) >> 3)) + 7 - ((king ^ flip) & 7)
    seen, changes, sums = accumulators.boards[slot], accumulators.changes, accumulators.sums[slot]
    differences = 0
    for square in range(64):
        differences += (seen[square] != board[square]) * ((seen[square] > 0) + (board[square] > 0))
    if differences > count_men(board):  # Starting afresh takes fewer rows.
        seen[:] = EMPTY
        accumulators.material[slot] = 0
        for n in range(WIDTH // LANES):
            store(sums, n, load(accumulators.bias, n))

    count = 0
    for square in range(64):
        if seen[square] != board[square]:
            for man, sign in ((seen[square], -1), (board[square], 1)):
                plane = 2 * ((man & KIND) - 1) + (man & BLACK != colour and man & KIND != KING)
                changes[count, 0] = 704 * bucket + 64 * plane + (square ^ flip)
                changes[count, 1] = sign
                count += man != EMPTY
            seen[square] = board[square]
    # The rows come from main memory, which is quicker when asked for all of them at once.
    for n in range(WIDTH // LANES):
        lanes = load(sums, n)
        for change in range(count):
            row = load(accumulators.rows, changes[change, 0] * (WIDTH // LANES) + n)
            lanes += row * changes[change, 1]
        store(sums, n, lanes)
    for change in range(count):
        feature, sign = changes[change, 0], changes[change, 1]
        for stack in range(8):
            accumulators.material[slot, stack] += sign * accumulators.material_rows[feature, stack]
    return slot


@kernel
def _multiply_halves(sums: NDArray[np.int16], products: NDArray[np.int16]) -> None:
    low, high = np.int16(0), np.int16(127)
    for unit in range(WIDTH // 2):
        left: Any = min(high, max(low, sums[unit]))
        right: Any = min(high, max(low, sums[WIDTH // 2 + unit]))
        products[unit] = np.int16(left * right) >> 7


@kernel
def _dot(weights: NDArray[np.int16], inputs: NDArray[np.int16]) -> int:
    sums = zeros(np.int32)
    for n in range(0, WIDTH // LANES, 2):  # Two products still fit in 16 bits.
        sums += load(weights, n) * load(inputs, n) + load(weights, n + 1) * load(inputs, n + 1)
    return int(total(sums))
