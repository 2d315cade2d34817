"""`go perft`, whose totals identify the move generator exactly."""

from collections.abc import Callable

from pawnstar.movegen.legal import legal_moves
from pawnstar.movegen.perft import Perft
from pawnstar.position import Position, board_of
from pawnstar.search.polling import SearchStoppedError
from pawnstar.thinking.clock import Signals
from pawnstar.values import unpack


def divide(position: Position, depth: int, send: Callable[[str], None], signals: Signals) -> None:
    """Perft, with a count for each move: comparing those leads down to a generator's mistake."""

    def poll() -> None:
        if signals.stop.is_set():
            raise SearchStoppedError

    board, perft = board_of(position), Perft(poll)
    total = 0 if depth else 1
    try:
        for move in legal_moves(board) if depth else []:
            count = perft.count(board.after(move), depth - 1)
            send(f"{unpack(move, position.chess960)}: {count}")
            total += count
    except SearchStoppedError:
        send("info string perft stopped")
    else:
        send(f"\nNodes searched: {total}")
