"""Polyglot opening books."""

from pathlib import Path
from typing import Final

import chess
import chess.polyglot

from pawnstar.board.board import Board
from pawnstar.core.move import PackedMove
from pawnstar.notation.coordinates import parse_coordinates
from pawnstar.notation.fen import format_fen
from pawnstar.system.files import explained

ENTRY_SIZE: Final = 16
ENTRIES_CHECKED: Final = 256


class PolyglotBook:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        with explained("read", path), path.open("rb") as file:
            size = path.stat().st_size
            start = file.read(ENTRY_SIZE * ENTRIES_CHECKED)
        if size == 0 or size % ENTRY_SIZE:
            raise ValueError(f"{path} is not a Polyglot book: {size} bytes is not whole entries")
        keys = [start[offset : offset + 8] for offset in range(0, len(start), ENTRY_SIZE)]
        if keys != sorted(keys):
            raise ValueError(f"{path} is not a Polyglot book: its entries are not in order")

    def moves(self, board: Board) -> dict[PackedMove, int]:
        weights: dict[PackedMove, int] = {}
        position = chess.Board(format_fen(board, 1))
        # Opened for each look, because a mapped file that is cut short meanwhile kills its reader.
        with explained("read", self.path), chess.polyglot.open_reader(self.path) as reader:
            for entry in reader.find_all(chess.polyglot.zobrist_hash(position), minimum_weight=0):
                try:
                    move = parse_coordinates(board, entry.move.uci())
                except (ValueError, IndexError):
                    continue  # another position with the same key, or a damaged entry
                weights[move] = weights.get(move, 0) + entry.weight
        return weights
