"""The order in which the search would try a position's moves, and the bitboards behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from rich.text import Text

from pawnstar.board.board import Board
from pawnstar.core.bitboard import Bitboard, bit
from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.piece import Side, opponent
from pawnstar.core.score import INFINITY
from pawnstar.core.square import File, Rank, Square, square_at
from pawnstar.explain.words import order_name
from pawnstar.movegen.pins import pinned_men
from pawnstar.movegen.see import static_exchange
from pawnstar.notation.san import format_san
from pawnstar.search.original.alphabeta import OriginalSearch
from pawnstar.search.original.original_node import OriginalNode
from pawnstar.search.transposition import entry_move

# By the first word of a move's place in the order.
MEANINGS: Final = {
    "table": "it was the best here in an earlier search",
    "winning": "it comes out ahead after the recaptures",
    "even": "it breaks even after the recaptures",
    "killer": "it refuted another position at this ply",
    "countermove": "it refuted the last move elsewhere",
    "history": "it has done well elsewhere",
    "as": "nothing is known of it",
    "losing": "it comes out behind after the recaptures",
}
BITBOARD_WIDTH: Final = 20


@dataclass(frozen=True)
class Choice:
    move: PackedMove
    order: str
    exchange: int


def warm_up(search: OriginalSearch, board: Board, depth: int) -> OriginalNode:
    """Fill the table, killers and history, by searching `board` as an ordinary node."""
    node = search.start(board)
    search.table.start_search()
    for each in range(1, depth + 1):
        search.search(node, each, -INFINITY, INFINITY)
    return node


def follow(search: OriginalSearch, node: OriginalNode, line: Sequence[PackedMove]) -> OriginalNode:
    for move in line:
        child = search.child_of(node)
        if move == NO_MOVE:
            child.board.pass_turn(node.board)
        else:
            child.board.play(node.board, move)
        child.prior_move, node = move, child
    return node


def choices(search: OriginalSearch, node: OriginalNode) -> list[Choice]:
    """The moves as `search_moves` would take them, if it came to `node` now."""
    board, picker = node.board, node.picker
    table_move = entry_move(search.table.probe(board.key))
    picker.prepare(board, node.prior_move, search.history, search.using)
    found = []
    while picker.remaining:
        move = picker.pick()
        order = "table move" if move == table_move else order_name(move, picker.priority)
        found.append(Choice(move, order, static_exchange(board, move)))
    return sorted(found, key=lambda choice: choice.move != table_move)


def order_lines(board: Board, found: list[Choice]) -> Iterator[Text]:
    if not found:
        yield Text(f"There are no moves: it is {'checkmate' if board.checkers else 'stalemate'}.")
        return
    yield Text(f"{'':>3} {'move':<8} {'SEE':>5}  {'order':<18} because", "underline")
    for number, choice in enumerate(found, start=1):
        yield Text.assemble(
            f"{number:>3} ",
            (f"{format_san(board, choice.move):<8}", "bold"),
            f" {f'{choice.exchange:+}' if choice.exchange else '0':>5}  {choice.order:<18} ",
            (MEANINGS[choice.order.split()[0]], "dim"),
        )


def attacked_by(board: Board, side: Side) -> Bitboard:
    occupied = board.occupied()
    return Bitboard(sum(bit(each) for each in Square if board.attackers(each, side, occupied)))


def bitboards(board: Board) -> dict[str, Bitboard]:
    sides = (board.side, opponent(board.side))
    return {
        "pinned": pinned_men(board, board.king(board.side)),
        "giving check": board.checkers,
        **{f"attacked by {side.name.title()}": attacked_by(board, side) for side in sides},
    }


def bitboard_lines(board: Board) -> Iterator[Text]:
    """Side by side. A square in the set shows its man, or an x if it is empty."""
    sets = bitboards(board)
    yield Text(in_columns(list(sets)), "bold")
    for rank in reversed(Rank):
        squares = [square_at(file, rank) for file in File]
        rows = [" ".join(mark(board, each, square) for square in squares) for each in sets.values()]
        yield Text(in_columns(rows))
    yield Text(in_columns([f"0x{each:016x}" for each in sets.values()]), "dim")


def mark(board: Board, squares: Bitboard, square: Square) -> str:
    return board.letter_on(square).replace(".", "x") if squares & bit(square) else "."


def in_columns(cells: list[str]) -> str:
    return "".join(cell.ljust(BITBOARD_WIDTH) for cell in cells).rstrip()
