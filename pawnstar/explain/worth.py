"""What each man is worth to an evaluator, beside the classical evaluation's terms.

A net has no table of values to read. But it can be asked again with one man lifted off the board,
and the difference is what that man is worth to it, in this position.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Final

from rich.text import Text

from pawnstar.board.board import Board
from pawnstar.core.piece import KING, WHITE
from pawnstar.core.square import File, Rank, Square, square_at
from pawnstar.evaluation.classical import ClassicalEvaluator, terms
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.position import Position, board_of
from pawnstar.terminal.board import BoardPicture
from pawnstar.terminal.console import Terminal

CELL: Final = 6
NAMES: Final = {"nnue": "the net", "classical": "the classical evaluation"}
# Without this, a knight that is worth 7 looks like a fault.
NET_UNIT: Final = "A net's unit is the lead that wins half the games, so most pawns show over 1."


def white_lead(evaluator: Evaluator, board: Board) -> int:
    score: int = evaluator.score(board)
    return score if board.side is WHITE else -score


def worth_of_men(evaluator: Evaluator, position: Position) -> dict[Square, int]:
    """What each man's owner would lose without it. The kings cannot be lifted."""
    if not position.legal_moves():
        return {}
    board = board_of(position)
    lead, worth = white_lead(evaluator, board), {}
    for square, side, piece in position.pieces():
        if piece is not KING:
            lifted = Board()
            lifted.copy(board)
            lifted.toggle(side, piece, square)
            loss = lead - white_lead(evaluator, lifted)
            worth[square] = loss if side is WHITE else -loss
    return worth


def pawns_of_men(evaluator: Evaluator, position: Position) -> dict[Square, float]:
    worth = worth_of_men(evaluator, position)
    return {square: each / evaluator.pawn_value for square, each in worth.items()}


def most_valuable(pawns: dict[Square, float]) -> Square | None:
    return max(pawns, key=pawns.__getitem__, default=None)


def remark(position: Position, pawns: dict[Square, float]) -> str:
    if (square := most_valuable(pawns)) is None or (man := position.piece_at(square)) is None:
        return ""
    return f"{man[0].name.title()}'s {man[1]} on {square} matters most, and is marked with a star."


def verdict(evaluator: Evaluator, position: Position) -> str:
    if (outcome := position.outcome()) and not position.legal_moves():
        return f"{outcome}. The game is over, so there is nothing to evaluate."
    name, pawn = NAMES.get(evaluator.name, "your evaluation"), evaluator.pawn_value
    lead = white_lead(evaluator, board_of(position))
    return f"By {name}, White's lead is {lead / pawn:+.2f} pawns ({lead:+} at {pawn} a pawn)."


def classical_terms(position: Position) -> dict[str, float]:
    """White's lead in pawns by each, and last by all."""
    if not position.legal_moves():
        return {}
    pawn, leads = ClassicalEvaluator().pawn_value, terms(board_of(position))
    return {name: lead / pawn for name, lead in (*leads.items(), ("total", sum(leads.values())))}


def worth_lines(terminal: Terminal, evaluator: Evaluator, position: Position) -> Iterator[Text]:
    yield Text(verdict(evaluator, position))
    pawns = pawns_of_men(evaluator, position)
    if not position.legal_moves():
        yield from BoardPicture(terminal, position, WHITE).rows()
        return
    yield Text("Under each man is what its side would lose without it, in pawns.")
    if pawns:
        yield Text(remark(position, pawns))
    if evaluator.name == "nnue":
        yield Text(NET_UNIT)
    yield Text()
    picture = board_rows(BoardPicture(terminal, position, WHITE), pawns)
    for left, right in zip_longest(picture, classical_rows(position)):
        yield Text.assemble(left, "   ", right) if right else left


def board_rows(picture: BoardPicture, pawns: dict[Square, float]) -> Iterator[Text]:
    for rank in reversed(Rank):
        men, figures = Text.assemble((f"{rank + 1} ", "dim")), Text("  ")
        for square in (square_at(file, rank) for file in File):
            man = picture.square(square)
            figure = Text(short(pawns[square]) if square in pawns else "", man.style)
            for row, cell in ((men, man), (figures, figure)):
                cell.align("center", CELL)
                if cell is figure and square == most_valuable(pawns):
                    cell.plain = f"{cell.plain.rstrip()}*".ljust(CELL)
                row.append(cell)
        yield from (men, figures)
    yield Text("  " + "".join(file.name.lower().center(CELL) for file in File), "dim")


def short(pawns: float) -> str:
    return f"{pawns:.1f}" if abs(pawns) < 99 else f"{pawns:.0f}"


def classical_rows(position: Position) -> Iterator[Text]:
    yield Text("classical terms, for White", "underline")
    for name, lead in classical_terms(position).items():
        yield Text(f"{name:<18}{lead:+8.2f}", "bold" if name == "total" else "")
