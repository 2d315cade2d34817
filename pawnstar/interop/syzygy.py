"""Syzygy endgame tables, used at the root to rule out the moves that spoil a result.

A WDL table says who wins. A DTZ table says in how many plies the winner can next capture, move a
pawn or mate, which is what the fifty-move rule asks. Heading straight for that is safe but ugly,
since giving up a queen is a capture too. So every win with time to spare ranks alike, and the
search chooses among them.

A stored DTZ can be one ply short. Where that ply decides the result, nothing is called certain.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final, TypeAlias

import chess
import chess.syzygy

from pawnstar.board.board import Board
from pawnstar.core.bitboard import count
from pawnstar.core.move import PackedMove
from pawnstar.movegen.endings import ending, repeated_boards
from pawnstar.notation.fen import format_fen
from pawnstar.search.draws import FIFTY_MOVES

WIN, CURSED_WIN, DRAW = 2, 1, 0  # a cursed win is one that the fifty-move rule takes away
MOST_MEN: Final = 7
COMFORTABLE_CLOCK: Final = 80  # a win that needs more of the fifty moves must make progress


@dataclass(frozen=True, order=True)
class Rank:
    """How good a move is for the side that makes it. Greater is better."""

    result: int  # from WIN to -WIN
    # Near the fiftieth move: how soon the winner makes progress, or how late the loser lets it.
    urgency: int = 0
    verdict: int | None = field(default=None, compare=False)  # 1, 0 or -1, if it is certain


Ranks: TypeAlias = dict[PackedMove, Rank]
IsLate: TypeAlias = Callable[[bool], bool]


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

    def rank_moves(
        self, board: Board, moves: list[PackedMove], lines: int, is_late: IsLate
    ) -> Ranks:
        """Rank `moves`, in order, by whatever tables there are, well enough for so many `lines`.

        Probing is slow. `is_late` is told whether a good move is in hand, and says whether to stop.
        """
        for way in (self.by_distance, self.by_result):
            try:
                return way(board, moves, lines, is_late)
            except Exception as error:  # a damaged table can fail in any way at all
                self.report(board, error)
        return {}

    def report(self, board: Board, error: Exception) -> None:
        if not isinstance(error, chess.syzygy.MissingTableError):
            name = chess.syzygy.calc_key(probed(board))
            self.notify(f"SyzygyPath: a table that {name} needs is damaged: {error}")

    def by_result(self, board: Board, moves: list[PackedMove], _: int, is_late: IsLate) -> Ranks:
        """With WDL tables alone, which know nothing of the fifty moves already played."""

        def rank(child: Board) -> Rank:
            result = self.result(child)
            is_certain = abs(result) < WIN or child.fifty_move_clock <= 1 or ending(child)
            return Rank(result, 0, int(result / WIN) if is_certain else None)

        return ranked(board, moves, rank, Rank(self.tables.probe_wdl(probed(board))), is_late)

    def by_distance(
        self, board: Board, moves: list[PackedMove], lines: int, is_late: IsLate
    ) -> Ranks:
        root = probed(board)
        distance, clock = self.tables.probe_dtz(root), board.fifty_move_clock
        # A position that has come twice may bar the winner's way, unless that leads only past it.
        repeated = [abs(self.tables.probe_dtz(probed(each))) for each in repeated_boards(board)]
        barrier = min(filter(None, repeated), default=FIFTY_MOVES + 1)
        spare = 0 if repeated else COMFORTABLE_CLOCK - clock

        def rank(child: Board) -> Rank:
            result = self.result(child)
            if result == DRAW or not child.fifty_move_clock or ending(child):
                return Rank(result, 0, int(result / WIN))
            left = -self.tables.probe_dtz(probed(child))
            end = child.fifty_move_clock + abs(left)
            if abs(result) < WIN or end > FIFTY_MOVES:
                return Rank(CURSED_WIN if result > 0 else -CURSED_WIN, -left, 0)
            is_certain = end < FIFTY_MOVES and abs(left) < barrier
            return Rank(
                result, 0 if abs(left) < spare else -left, result // WIN if is_certain else None
            )

        is_sure = clock + abs(distance) < FIFTY_MOVES and abs(distance) <= barrier and lines == 1
        if is_sure and distance < 0 and not repeated:
            return dict.fromkeys(moves, Rank(-WIN, 0, -1))
        if is_sure and distance > 0:
            # To know that a move is quick enough takes far fewer probes than to know how quick.
            def rough_rank(child: Board) -> Rank:
                result, plies = self.result(child), max(distance, spare) - 1
                if result < WIN or not child.fifty_move_clock or ending(child):
                    return Rank(result, 0, 1 if result == WIN else None)
                is_quick = self.is_lost_within(probed(child), plies, root.has_looked_ahead)
                return Rank(WIN, 0, 1) if is_quick else Rank(CURSED_WIN)

            ranks = ranked(board, moves, rough_rank, Rank(WIN), is_late)
            if max(ranks.values()).result == WIN or is_late(False):
                return ranks
        result = WIN if clock + abs(distance) <= FIFTY_MOVES else CURSED_WIN
        goal = Rank(result, 1 - distance) if distance > 0 else Rank(-result, -distance - 1)
        moves = sorted(moves, key=lambda move: not ending(board.after(move)))
        return ranked(board, moves, rank, goal if distance else Rank(DRAW), is_late)

    def result(self, child: Board) -> int:
        """For the side that has just moved, as if the fifty moves began now."""
        if reason := ending(child):
            return WIN if reason == "checkmate" else DRAW
        return -self.tables.probe_wdl(probed(child))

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


def ranked(
    board: Board,
    moves: list[PackedMove],
    rank: Callable[[Board], Rank],
    goal: Rank,
    is_late: IsLate,
) -> Ranks:
    """`goal` is the best that a move can be. Those that there is no time for are guessed at."""
    ranks: Ranks = {}
    for move in moves:
        ranks[move] = rank(board.after(move))
        if is_late(max(ranks.values()) >= goal):
            break
    best = max(ranks.values())
    if best >= goal or len(ranks) == len(moves):
        return dict.fromkeys(moves, Rank(-WIN - 1)) | ranks
    # A better move may be among the rest, so no verdict is the position's.
    ranks = {move: Rank(each.result, each.urgency) for move, each in ranks.items()}
    return dict.fromkeys(moves, Rank(DRAW, 1)) | ranks
