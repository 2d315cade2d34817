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
from pawnstar.explain import modern_narrator, original_narrator
from pawnstar.explain.lines import after
from pawnstar.movegen.pins import pinned_men
from pawnstar.movegen.see import static_exchange
from pawnstar.notation.san import format_san
from pawnstar.position import Position, board_of
from pawnstar.search.base import never_stop
from pawnstar.search.limits import Limits
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.modern.move_picker import next_move, start_picking
from pawnstar.search.modern.node_setup import set_up_root
from pawnstar.search.original.alphabeta import OriginalSearch
from pawnstar.search.transposition import entry_move
from pawnstar.thinking.clock import Signals
from pawnstar.thinking.player import Player

# By the first word of a move's place in the order.
MEANINGS: Final = {
    "table": "it was the best here in an earlier search",
    "winning": "it comes out ahead after the recaptures",
    "even": "it breaks even after the recaptures",
    "killer": "it refuted another position at this ply",
    "countermove": "it refuted the last move elsewhere",
    "good": "it holds its own in the recaptures, and the greatest victim comes first",
    "escapes": "it leaves a square that a cheaper man attacks",
    "gives": "a check that loses nothing comes early",
    "history": "that is how it has done elsewhere",
    "bad": "it comes out behind after the recaptures",
    "as": "nothing is known of it",
    "losing": "it comes out behind after the recaptures",
}
BITBOARD_WIDTH: Final = 20


@dataclass(frozen=True)
class Choice:
    move: PackedMove
    order: str
    exchange: int


def choices(
    player: Player, position: Position, depth: int, line: Sequence[PackedMove]
) -> list[Choice]:
    """The moves at the end of `line`, in their order after a search from here to `depth`."""
    search, board = player.pool.search, board_of(position)
    if isinstance(search, ModernSearch):
        if depth:
            player.think(position, Limits(depth=depth), Signals())
        found = modern_order(search, board, line, search.stack[0].best_move)
    else:
        assert isinstance(search, OriginalSearch)
        found = original_order(search, board, depth, line)
    for move in line:
        position = after(position, move)
    return [Choice(move, order, static_exchange(board_of(position), move)) for move, order in found]


def modern_order(
    search: ModernSearch, board: Board, line: Sequence[PackedMove], first_move: PackedMove
) -> list[tuple[PackedMove, str]]:
    search.begin(never_stop)
    node = search.set_root(board)
    for move in line:
        node = search.make_move(node, move)
    set_up_root(search, node, NO_MOVE if line else first_move)
    search.prepare(node)
    start_picking(node)
    found = []
    while (move := next_move(search, node)) != NO_MOVE:
        found.append((move, modern_narrator.order_name(search, node, move)))
    return found


def original_order(
    search: OriginalSearch, board: Board, depth: int, line: Sequence[PackedMove]
) -> list[tuple[PackedMove, str]]:
    # Its root has no picker, so the position is searched as an ordinary node.
    node = search.start(board)
    search.table.start_search()
    for each in range(1, depth + 1):
        search.search(node, each, -INFINITY, INFINITY)
    for move in line:
        child = search.child_of(node)
        if move == NO_MOVE:
            child.board.pass_turn(node.board)
        else:
            child.board.play(node.board, move)
        child.prior_move, node = move, child
    picker, table_move = node.picker, entry_move(search.table.probe(node.board.key))
    picker.prepare(node.board, node.prior_move, search.history, search.using)
    found = []
    while picker.remaining:
        move = picker.pick()
        found.append((move, original_narrator.order_name(move, picker.priority)))
    first = [(move, "table move") for move, _ in found if move == table_move]
    return first + [each for each in found if each[0] != table_move]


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
