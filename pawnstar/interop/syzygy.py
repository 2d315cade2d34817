"""Syzygy endgame tables, used at the root to rule out the moves that spoil a result.

A WDL table says who wins. A DTZ table says in how many plies the winner can next capture, move a
pawn or mate, which is what the fifty-move rule asks. Heading straight for that is safe but ugly,
since giving up a queen is a capture too. So every win with time to spare ranks alike, and the
search chooses among them.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

import chess
import chess.syzygy

from pawnstar.board.board import Board
from pawnstar.core.bitboard import count
from pawnstar.core.move import PackedMove
from pawnstar.movegen.endings import ending, has_repeated
from pawnstar.notation.fen import format_fen
from pawnstar.search.draws import FIFTY_MOVES

WIN, CURSED_WIN, DRAW = 2, 1, 0  # a cursed win is one that the fifty-move rule takes away
MOST_MEN: Final = 7
COMFORTABLE_CLOCK: Final = 80  # a win that needs more of the fifty moves must make progress


@dataclass(frozen=True)
class Advice:
    moves: list[PackedMove]  # all equally good
    verdict: int | None  # 1, 0 or -1 for a win, a draw or a loss, if it is certain


class ProbedBoard(chess.Board):
    """Notices two things that python-chess does while it probes."""

    has_looked_ahead = False

    def push(self, move: chess.Move) -> None:
        # A DTZ table holds only one side to move. For the other, every move is tried.
        self.has_looked_ahead = self.has_looked_ahead or not self.is_zeroing(move)
        super().push(move)

    def pieces_mask(self, piece_type: chess.PieceType, color: chess.Color) -> chess.Bitboard:
        if found := super().pieces_mask(piece_type, color):
            return found
        raise ValueError("it is for other men than its name says")  # it would ask for ever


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

    def covers(self, board: Board) -> bool:
        if board.castling or count(board.occupied()) > MOST_MEN:
            return False
        try:
            self.tables.probe_wdl(probed(board))
        except Exception as error:
            self.report(board, error)
            return False
        return True

    def advise(
        self, board: Board, moves: list[PackedMove], is_late: Callable[[bool], bool]
    ) -> Advice | None:
        """The best of `moves`, which are tried in order, by whatever tables there are.

        Probing is slow. `is_late` is told whether a good move is in hand, and says whether to stop.
        """
        for way in (self.by_distance, self.by_result):
            try:
                return way(board, moves, is_late)
            except Exception as error:  # a damaged table can fail in any way at all
                self.report(board, error)
        return None

    def report(self, board: Board, error: Exception) -> None:
        if not isinstance(error, chess.syzygy.MissingTableError):
            name = chess.syzygy.calc_key(probed(board))
            self.notify(f"SyzygyPath: a table that {name} needs is damaged: {error}")

    def by_result(
        self, board: Board, moves: list[PackedMove], is_late: Callable[[bool], bool]
    ) -> Advice:
        """With WDL tables alone, which know nothing of the fifty moves already played."""
        goal = self.tables.probe_wdl(probed(board))
        best, result = best_ranked(board, moves, self.result, goal, is_late)
        is_certain = result is not None and (abs(result) < WIN or board.fifty_move_clock == 0)
        return Advice(best, verdict_of(result) if is_certain else None)

    def by_distance(
        self, board: Board, moves: list[PackedMove], is_late: Callable[[bool], bool]
    ) -> Advice:
        root = probed(board)
        distance = self.tables.probe_dtz(root)
        goal = result_in_time(distance, board)
        if goal == -WIN:
            return Advice(moves, -1)
        if goal == WIN:
            # Once a position has come round again, only progress avoids a third time.
            spare = 0 if has_repeated(board) else COMFORTABLE_CLOCK - board.fifty_move_clock
            plies = max(distance, spare) - 1

            def rank(child: Board) -> int:
                result = self.result(child)
                if result < WIN or not child.fifty_move_clock or ending(child):
                    return result
                is_quick = self.is_lost_within(probed(child), plies, root.has_looked_ahead)
                return WIN if is_quick else CURSED_WIN

            best, result = best_ranked(board, moves, rank, WIN, is_late)
            if result == WIN or result is None:
                return Advice(best, verdict_of(result))
        best, result = best_ranked(board, moves, self.exact_result, goal, is_late)
        return Advice(best, verdict_of(result))

    def result(self, child: Board) -> int:
        """For the side that has just moved, as if the fifty moves began now."""
        if reason := ending(child):
            return WIN if reason == "checkmate" else DRAW
        return -self.tables.probe_wdl(probed(child))

    def exact_result(self, child: Board) -> int:
        """The same by the clock as it is."""
        result = self.result(child)
        if abs(result) < WIN or not child.fifty_move_clock or ending(child):
            return result
        return -result_in_time(self.tables.probe_dtz(probed(child)), child)

    def is_lost_within(self, position: ProbedBoard, plies: int, is_stored: bool) -> bool:
        """Where the table lacks this side to move, one reply that holds out is answer enough."""
        if is_stored:
            return -self.tables.probe_dtz(position) <= plies
        for reply in list(position.legal_moves):
            position.push(reply)
            left = self.tables.probe_dtz(position) if position.halfmove_clock else 0
            position.pop()
            if left >= plies:
                return False
        return True


def probed(board: Board) -> ProbedBoard:
    return ProbedBoard(format_fen(board, 1))


def result_in_time(distance: int, board: Board) -> int:
    """For the side to move, from its DTZ, which is negative for the loser."""
    result = WIN if abs(distance) + board.fifty_move_clock <= FIFTY_MOVES else CURSED_WIN
    return DRAW if distance == 0 else result if distance > 0 else -result


def verdict_of(result: int | None) -> int | None:
    return None if result is None else int(result / WIN)


def best_ranked(
    board: Board,
    moves: list[PackedMove],
    rank: Callable[[Board], int],
    goal: int,
    is_late: Callable[[bool], bool],
) -> tuple[list[PackedMove], int | None]:
    """The best moves that there was time to rank, and their rank unless a better may be left."""
    ranks: dict[PackedMove, int] = {}
    best = -WIN
    for move in moves:
        ranks[move] = rank(board.after(move))
        best = max(best, ranks[move])
        if is_late(best >= goal):
            break
    chosen = [move for move in ranks if ranks[move] == best]
    if best >= goal or len(ranks) == len(moves):
        return chosen, best
    untried = moves[len(ranks) :]
    return (chosen if best > DRAW else untried), None
