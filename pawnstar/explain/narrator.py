"""Putting into words what both searches do. Each has a subclass for the rest.

A search's note of an event such as "null-move" goes to the method `on_null_move`. That is called
while the search waits, so it can read the node, and ask the search's own functions for a margin.
"""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Final

from pawnstar.board.board import Board
from pawnstar.core.move import NO_MOVE, PackedMove, is_quiet
from pawnstar.explain.scores import score_text
from pawnstar.explain.visits import Reason, Visit
from pawnstar.movegen.endings import ending
from pawnstar.movegen.legal import legal_moves
from pawnstar.notation.san import format_san
from pawnstar.search.base import Search
from pawnstar.search.node import Node
from pawnstar.search.transposition import Entry, entry_depth
from pawnstar.system.text import counted

MOVES_LISTED: Final = 6


class Narrator:
    # For each technique that can be found, the events in which it may fire.
    EVENTS: ClassVar[dict[str, tuple[str, ...]]]
    COUNTS_MOVES: ClassVar[bool] = False  # a node is counted as its move is made, before `enter`

    def __init__(self, search: Search) -> None:
        self.search = search

    def pawns(self, score: int) -> str:
        return score_text(score, self.search.evaluator.pawn_value)

    def size(self, margin: int) -> str:
        return self.pawns(abs(margin)).removeprefix("+")

    def tell(self, visit: Visit, node: Node, event: str, numbers: tuple[int, ...]) -> Reason | None:
        reason: Reason | None = getattr(self, f"on_{event.replace('-', '_')}")(
            visit, node, *numbers
        )
        return reason

    def order(self, parent: Visit, node: Node) -> str | None:
        """Why the move that led to `node` came when it did."""
        raise NotImplementedError

    def arrival(self, parent: Visit, visit: Visit, board: Board) -> Iterator[Reason]:
        """How the window and the depth show that `parent` chose to search this move."""
        last = parent.last_child
        if visit.move == NO_MOVE:
            yield Reason(
                "pass", f"a null move, at depth {visit.depth}: can {side(board)} use a free move?"
            )
        elif last is not None and last.move == visit.move:
            if visit.beta - visit.alpha > last.beta - last.alpha:
                text = "searched again with the full window: the scout found it better"
            else:
                text = f"searched again at depth {visit.depth}: it did too well when reduced"
            yield Reason("re-search", text)
        elif visit.beta - visit.alpha == 1 and parent.stand_pat is None and not parent.side_search:
            alpha = max([parent.alpha, *parent.scores.values()])
            if parent.beta - alpha > 1:
                yield Reason(
                    "scout", "scouted (PVS): a null window asks only if it beats the best so far"
                )

    def outcome(self, visit: Visit, board: Board) -> Iterator[Reason]:
        """How the visit came by its score, unless a note has said."""
        scores = {move: score for move, score in visit.scores.items() if move != NO_MOVE}
        is_quiescent = visit.stand_pat is not None and not board.checkers
        noun = "capture" if is_quiescent else "move"
        if visit.is_settled:
            return
        if is_quiescent and all(score <= (visit.stand_pat or 0) for score in scores.values()):
            why = "no capture does better" if scores else "there is no good capture"
            if not scores and visit.score >= visit.beta:
                why = "it already reaches beta"
            yield Reason("stand-pat", f"stands pat on {self.pawns(visit.stand_pat or 0)}: {why}")
        elif not scores:
            if board.checkers and not legal_moves(board):
                yield Reason("game-over", "the game is over: checkmate")
            else:
                yield Reason("horizon", "evaluated as it stands: the search goes no further")
        else:
            best = format_san(board, max(scores, key=scores.__getitem__))
            if visit.score >= visit.beta:
                untried = self.untried(visit, board, quiet=False if is_quiescent else None)
                saving = f", which saves trying {counted(len(untried), f'other {noun}')}"
                yield Reason("cut", f"cut: {best} reaches beta{saving * bool(untried)}")
            elif visit.score <= visit.alpha:
                yield Reason("fail-low", f"no {noun} beats alpha ({len(scores)} tried)")
            elif is_quiescent:
                yield Reason("quiescence", f"only captures go on, and the best is {best}")
            else:
                yield Reason("exact", f"the best move is {best}")

    def untried(self, visit: Visit, board: Board, quiet: bool | None) -> list[PackedMove]:
        """The quiet moves, the others, or with None all, that are neither searched nor skipped."""
        return [
            move
            for move in legal_moves(board)
            if move not in visit.scores
            and move not in visit.skipped
            and quiet in (None, is_quiet(move))
        ]

    def on_iteration(self, visit: Visit, node: Node, *_: int) -> None:
        """The recorder begins a new tree."""

    def on_game_over(self, visit: Visit, node: Node, *_: int) -> Reason:
        visit.is_settled = True
        return Reason("game-over", f"the game is over: {ending(node.board) or 'a repetition'}")

    def on_iir(self, visit: Visit, node: Node, *_: int) -> Reason:
        text = "internal iterative reduction by 1 ply: the table has no move for it"
        return Reason("reduced", text, "iir")

    def table_cutoff(self, visit: Visit, entry: Entry, score: int) -> Reason:
        visit.is_settled = True
        verdict = f"{'at least' if score >= visit.beta else 'at most'} {self.pawns(score)}"
        text = f"table cutoff: {verdict}, found before at depth {entry_depth(entry)}"
        return Reason("table", text, "table")

    def reverse_futility(self, visit: Visit, evaluation: int, margin: int) -> Reason:
        visit.is_settled = True
        return Reason(
            "futility",
            f"reverse futility pruning: the evaluation {self.pawns(evaluation)}, less a margin of "
            f"{self.size(margin)}, still reaches beta",
            "futility",
        )

    def on_null_move(self, visit: Visit, node: Node, score: int, *_: int) -> Reason:
        visit.begin_again()
        if score < visit.beta:
            text = f"a pass gets only {self.pawns(score)}, short of beta, so real moves are tried"
            return Reason("pass-failed", text)
        visit.is_settled = True
        text = f"null move pruning: {side(node.board)} gets {self.pawns(score)} even by passing"
        return Reason("null-move", text, "null-move")

    def on_quiescence(self, visit: Visit, node: Node, stand_pat: int, *_: int) -> Reason | None:
        visit.stand_pat, visit.table_move = stand_pat, None
        if not node.board.checkers:
            return None
        return Reason("quiescence", "in check, so no standing pat: any move may be the way out")

    def late_moves(self, visit: Visit, board: Board, late: list[PackedMove], why: str) -> Reason:
        visit.skipped.update(late)
        moves = counted(len(late), "late quiet move")
        return Reason(
            "late-moves", f"late move pruning {why}, of {moves}: {listed(board, late)}", "lmp"
        )


def listed(board: Board, moves: Iterable[PackedMove]) -> str:
    moves = list(moves)
    names = ", ".join(format_san(board, move) for move in moves[:MOVES_LISTED])
    return names + (", ..." if len(moves) > MOVES_LISTED else "")


def side(board: Board) -> str:
    return board.side.name.title()
