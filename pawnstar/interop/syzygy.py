"""Syzygy endgame tables, used at the root to keep only the best moves."""

import os
from collections.abc import Callable
from typing import Final

import chess
import chess.syzygy

from pawnstar.board.board import Board
from pawnstar.core.bitboard import count
from pawnstar.core.move import PackedMove
from pawnstar.movegen.endings import ending, occurrences
from pawnstar.notation.fen import format_fen
from pawnstar.search.draws import FIFTY_MOVES

WIN, CURSED_WIN, DRAW = 2, 1, 0  # a cursed win is one that the fifty-move rule takes away
MOST_MEN: Final = 7


class Tablebase:
    def __init__(self, folders: str, notify: Callable[[str], None]) -> None:
        self.notify = notify
        self.tables = chess.syzygy.Tablebase()
        self.size = 0
        for folder in filter(None, map(str.strip, folders.split(os.pathsep))):
            try:
                found = self.tables.add_directory(os.path.expanduser(folder))
            except (OSError, ValueError) as error:
                notify(f"SyzygyPath: cannot read {folder}: {getattr(error, 'strerror', error)}")
            else:
                self.size += found
                notify(f"SyzygyPath: {found} tables in {folder}")

    def close(self) -> None:
        self.tables.close()

    def best_moves(
        self, board: Board, moves: list[PackedMove], is_late: Callable[[], bool]
    ) -> tuple[list[PackedMove], int] | None:
        """The equal best of `moves`, and 1, 0 or -1 for a win, draw or loss. None if unknown."""
        if board.castling or count(board.occupied()) > MOST_MEN:
            return None
        ranks = {}
        for move in moves:
            if is_late():
                return None
            try:
                ranks[move] = self.rank(board.after(move))
            except KeyError:
                return None  # a table is missing
            except Exception as error:  # a damaged table can fail in any way at all
                self.notify(f"SyzygyPath: a table is damaged: {error}")
                return None
        best = max(ranks.values())
        return [move for move in moves if ranks[move] == best], int(best[0] / WIN)

    def rank(self, child: Board) -> tuple[int, int]:
        """The result for the side that has just moved, then its progress. Greater is better."""
        if reason := ending(child):
            return (WIN, 1) if reason == "checkmate" else (DRAW, 0)
        # Plies to the next capture, pawn move or mate, with best play; negative for the loser.
        distance = self.tables.probe_dtz(chess.Board(format_fen(child, 1)))
        if distance == 0:
            return DRAW, 0
        in_time = abs(distance) + child.fifty_move_clock <= FIFTY_MOVES
        result = WIN if in_time else CURSED_WIN
        # Resetting the clock is progress in itself, however long the next phase may be.
        plies = abs(distance) if child.fifty_move_clock else 0
        if distance > 0:
            return -result, plies
        # A winner does not go back, which would hand the loser a repetition.
        return result, -plies - FIFTY_MOVES * (occurrences(child) > 1)
