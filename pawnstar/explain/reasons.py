"""Why a visit went as it did, in plain words.

Each reason is read off the calls that the search made: a move was reduced if it got less depth than
the first one, whatever the rule. So the words stay true when a margin or a formula is changed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.move import NO_MOVE, PackedMove, is_promotion, is_quiet
from pawnstar.explain.recording import Visit
from pawnstar.explain.words import score_text
from pawnstar.movegen.endings import ending
from pawnstar.movegen.legal import legal_moves
from pawnstar.notation.san import format_san
from pawnstar.search.original.original_node import LAST_PLY
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import entry_depth
from pawnstar.system.text import counted

MOVES_LISTED: Final = 6


@dataclass(frozen=True)
class Reason:
    kind: str
    text: str


def arrival(parent: Visit, visit: Visit, board: Board) -> Iterator[Reason]:
    """How `parent` chose to search the move that led to `board`."""
    if parent.final_depth is None:
        return
    if visit.move == NO_MOVE:
        plies = counted(parent.final_depth - visit.depth, "ply")
        yield Reason("pass", f"a null move, with {plies} less: can {side(board)} use a free move?")
    if (attempt := visit.attempt) is None:
        return
    if reduction := parent.final_depth - attempt.depth:
        plies, place = counted(reduction, "ply"), attempt.index + 1
        yield Reason("reduced", f"reduced by {plies}: move {place} in the order is rarely the best")
    if attempt.is_repeat:
        yield Reason("re-search", "searched again at full depth: it did too well when reduced")
    if visit.is_second_search:
        yield Reason("re-search", "searched again with the full window: the scout found it better")
    elif visit.beta - visit.alpha < parent.beta - attempt.alpha:
        yield Reason("scout", "scouted: a narrow window asks only if it beats the best so far")
    if visit.depth == attempt.depth:
        what = "a promotion" if is_promotion(visit.move) else "an en-passant capture"
        yield Reason("extended", f"extended: {what} costs no depth")


def change_of_depth(visit: Visit, board: Board, using: Techniques) -> Iterator[Reason]:
    if visit.final_depth is None:
        return
    change = visit.final_depth - visit.depth
    if board.checkers and visit.is_quiescent:
        yield Reason("quiescence", "in check, so no standing pat: any move may be the way out")
    if board.checkers and using.extensions:
        yield Reason("extended", f"extended by 1 ply: {side(board)} is in check")
        change -= 1
    plies = counted(abs(change), "ply")
    if change < 0:
        yield Reason("reduced", f"reduced by {plies}: it is not in the table, so it matters less")
    elif change > 0 and visit.entry is not None:
        yield Reason("extended", f"extended by {plies}: the table has it on a best line")


def outcome(visit: Visit, board: Board, ply: int) -> Iterator[Reason]:
    """How the visit came by its score."""
    if visit.is_game_over:
        yield Reason("game-over", f"the game is over: {ending(board) or 'threefold repetition'}")
    elif ply == LAST_PLY:
        yield Reason("horizon", f"evaluated as it stands: no line may go past ply {LAST_PLY}")
    elif visit.is_answered_by_table and visit.entry is not None:
        verdict = (
            f"{'at least' if visit.score >= visit.beta else 'at most'} {score_text(visit.score)}"
        )
        depth = entry_depth(visit.entry)
        yield Reason("table", f"answered by the table: {verdict}, found before at depth {depth}")
    elif visit.is_pruned and NO_MOVE in visit.scores:
        yield Reason(
            "null-move", f"pruned by null move: {side(board)} reaches beta even by passing"
        )
    elif visit.is_pruned:
        lead = visit.score - visit.beta
        yield Reason("futility", f"pruned by reverse futility: the evaluation is {lead} above beta")
    elif visit.is_quiescent and not board.checkers:
        yield from after_captures(visit, board)
    elif visit.scores:
        yield from after_moves(visit, board)
    else:
        yield Reason("horizon", "evaluated as it stands: no depth is left, and quiescence is off")


def after_moves(visit: Visit, board: Board) -> Iterator[Reason]:
    if NO_MOVE in visit.scores:
        yield Reason("pass-failed", "a pass did not reach beta, so the real moves are tried")
    untried = [move for move in legal_moves(board) if move not in visit.scores]
    if visit.skipped_quiet_moves:
        late = [move for move in untried if is_quiet(move)]
        untried = [move for move in untried if not is_quiet(move)]
        moves = counted(len(late), "late quiet move")
        yield Reason("late-moves", f"pruned {moves}, so near the horizon: {listed(board, late)}")
    if visit.score >= visit.beta:
        yield cut(visit, board, len(untried), "move")
    elif visit.score > visit.alpha:
        yield Reason("exact", f"the best move is {format_san(board, best_move(visit))}")
    else:
        tried = len(visit.scores.keys() - {NO_MOVE})
        yield Reason("fail-low", f"no move beats alpha ({tried} tried)")


def after_captures(visit: Visit, board: Board) -> Iterator[Reason]:
    untried = [move for move in legal_moves(board) if not (is_quiet(move) or move in visit.scores)]
    if visit.score >= visit.beta:
        if visit.scores:
            yield cut(visit, board, len(untried), "capture")
        else:
            yield Reason("stand-pat", "stands pat: the evaluation already reaches beta")
        return
    if untried:
        moves = listed(board, untried)
        yield Reason("losing-captures", f"pruned in quiescence as losing material (SEE): {moves}")
    if not visit.scores:
        yield Reason("stand-pat", "stands pat on the evaluation: there is no good capture")
    elif visit.score > max(visit.scores.values()):
        yield Reason("stand-pat", "stands pat on the evaluation: no capture does better")
    elif visit.score > visit.alpha:
        best = format_san(board, best_move(visit))
        yield Reason("quiescence", f"only captures go on, and the best is {best}")
    else:
        yield Reason("fail-low", f"no capture beats alpha ({len(visit.scores)} tried)")


def cut(visit: Visit, board: Board, untried: int, noun: str) -> Reason:
    text = f"cut: {format_san(board, best_move(visit))} reaches beta"
    if untried:
        text += f", which saves trying {counted(untried, f'other {noun}')}"
    return Reason("cut", text)


def best_move(visit: Visit) -> PackedMove:
    return max((move for move in visit.scores if move != NO_MOVE), key=visit.scores.__getitem__)


def listed(board: Board, moves: list[PackedMove]) -> str:
    names = ", ".join(format_san(board, move) for move in moves[:MOVES_LISTED])
    return names + (", ..." if len(moves) > MOVES_LISTED else "")


def side(board: Board) -> str:
    return board.side.name.title()
