"""What a debugger shows."""

import pytest
from searches import new_search

from pawnstar.core.flags import COMPILED
from pawnstar.core.move import NO_MOVE, describe
from pawnstar.movegen.move_list import MoveList
from pawnstar.notation.fen import parse_fen
from pawnstar.notation.san import parse_move
from pawnstar.search.node import Node
from pawnstar.search.transposition import LOWER, new_entry

FEN = "r3k3/1P6/8/3N4/8/8/7P/4K3 w"


def test_moves():
    board, _ = parse_fen(FEN)
    moves = MoveList()
    for text in "h4", "Nc7", "bxa8=N":
        moves.add(parse_move(board, text))
    assert repr(moves) == "<MoveList h2-h4 Nd5-c7 b7xa8=N>"
    assert describe(NO_MOVE) == "NO_MOVE"
    assert repr(moves.as_list()[0]) == (str(int(moves.moves[0])) if COMPILED else "h2-h4")


def test_boards_and_nodes():
    root, child = Node(0), Node(1)
    assert repr(root.board) == "<Board 8/8/8/8/8/8/8/8 w>"
    root.board.copy(parse_fen(FEN)[0])
    child.board.play(root.board, parse_move(root.board, "h4"))
    assert repr(root) == f"<Node at the root: {FEN}>"
    assert repr(child) == "<Node after h2-h4: r3k3/1P6/8/3N4/7P/8/8/4K3 b>"


@pytest.mark.skipif(COMPILED, reason="only the source can be stepped through")
def test_table_entries_and_history_scores():
    search = new_search()
    node = search.start(parse_fen(FEN)[0])
    move = parse_move(node.board, "Nc7")
    assert repr(search.table.probe(node.key)) == "NO_ENTRY"
    search.table.store(
        search.table.cell_of(node.key), node.key, new_entry(move, 412, 5, LOWER, False), 0
    )
    assert repr(search.table.probe(node.key)) == "<Entry Nd5-c7, score >= 412 at depth 5>"
    assert repr(search.history.of(node, move)) == "<History +0: the move has no record>"
    search.history.update(node, move, -1000)
    assert repr(search.history.of(node, move)).endswith("the move has done badly>")
