"""Having Stockfish write out the net that is built into it, and reading that."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.compiling import kernel

FEATURES = 32 * 704
# By the net's hash: its width, and what brings its scores to the labels' unit.
KNOWN_NETS = {0x1C102EF2: (1024, 1.0), 0x1C1020F2: (3072, 0.85)}
PACKED = b"COMPRESSED_LEB128"
EXPORT_SECONDS = 120


class StockfishNet(NamedTuple):
    scale: float
    bias: NDArray[np.int16]
    rows: NDArray[np.int16]
    material: NDArray[np.int32]
    layers: Any  # eight sets, by the number of men


def export_net(program: str) -> StockfishNet:
    # Debian keeps its games in a folder that is often left off the PATH.
    found = shutil.which(program) or shutil.which(program, path="/usr/games")
    if found is None:
        raise ValueError(f"cannot find the teacher's program, {program}")
    with tempfile.TemporaryDirectory() as folder:
        try:
            subprocess.run(
                [Path(found).absolute()],
                input=b"export_net big.nnue small.nnue\nquit\n",
                cwd=folder,
                capture_output=True,
                timeout=EXPORT_SECONDS,
            )
            data = Path(folder, "big.nnue").read_bytes()
        except (subprocess.TimeoutExpired, FileNotFoundError):
            data = b""
    if (kind := KNOWN_NETS.get(int.from_bytes(data[4:8], "little"))) is None:
        raise ValueError(f"the teacher must be Stockfish 15.1, 17 or 17.1, and {program} is not")
    return parse_net(data, *kind)


def parse_net(data: bytes, width: int, scale: float) -> StockfishNet:
    at = 16 + int.from_bytes(data[8:12], "little")  # after a description, and one more hash
    parts: list[Any] = []
    for count, kind in ((width, "<i2"), (FEATURES * width, "<i2"), (FEATURES * 8, "<i4")):
        if data.startswith(PACKED, at):
            parts.append(np.empty(count, kind))
            at = _unpack(np.frombuffer(data, np.uint8), at + len(PACKED) + 4, parts[-1])
        else:
            parts.append(np.frombuffer(data, kind, count, at))
            at += parts[-1].nbytes
    layers = [
        ("hash", "<u4"),
        ("first_bias", "<i4", 16),
        ("first", "i1", (16, width)),
        ("second_bias", "<i4", 32),
        ("second", "i1", (32, 32)),
        ("last_bias", "<i4"),
        ("last", "i1", 32),
    ]
    bias, rows, material = parts
    return StockfishNet(scale, bias, rows, material, np.frombuffer(data, np.dtype(layers), 8, at))


@kernel
def _unpack(data: NDArray[np.uint8], at: int, numbers: NDArray[Any]) -> int:
    """Signed LEB128: seven bits to a byte, the lowest first. Says where the numbers end."""
    for index in range(len(numbers)):
        value = shift = 0
        byte = 128
        while byte >= 128 and at < len(data):
            byte, at = int(data[at]), at + 1
            value, shift = value | (byte & 127) << shift, shift + 7
        numbers[index] = value - (byte >> 6 << shift)
    return at
