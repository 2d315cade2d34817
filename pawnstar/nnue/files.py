"""Reading a net of either kind. A file is known by its first bytes, whatever its name."""

from pathlib import Path
from typing import Final, TypeAlias

from pawnstar.nnue.modern.psn2 import MAGIC, ModernWeights, parse_psn2
from pawnstar.nnue.original.formats import parse_original
from pawnstar.nnue.original.weights import Weights
from pawnstar.system.files import read_bytes

MAX_FILE_SIZE: Final = 64 << 20

Net: TypeAlias = Weights | ModernWeights


def read_net(path: Path) -> Net:
    """A file that cannot be used raises `ValueError`, naming the cause."""
    data = read_bytes(path, MAX_FILE_SIZE)
    try:
        return parse_psn2(data) if data.startswith(MAGIC) else parse_original(data)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
