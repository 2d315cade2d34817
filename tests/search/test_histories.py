import pytest

from pawnstar.core.move import is_quiet, origin_and_target
from pawnstar.movegen.legal import legal_moves
from pawnstar.notation.fen import parse_fen
from pawnstar.search.modern.move_history import CONTEXTS, context_number, news_in


@pytest.mark.parametrize(
    ("change", "opinion", "news"),
    [
        (1000, 0, 1000),
        (1000, 16_384, 500),
        (-1000, -16_384, -500),
        (1000, -16_384, 1000),
        (-1000, 16_384, -1000),
        (1000, 49_152, 0),
    ],
)
def test_only_what_the_tables_expected_is_discounted(change, opinion, news):
    assert news_in(change, opinion) == news


def test_a_capture_is_another_context_than_the_same_step_to_an_empty_square():
    boards = [parse_fen(f"k7/8/8/8/{rank}/8/8/3R3K w - - 0 1")[0] for rank in ("8", "3n4")]
    capture = next(move for move in legal_moves(boards[1]) if not is_quiet(move))
    step = next(
        move
        for move in legal_moves(boards[0])
        if origin_and_target(move) == origin_and_target(capture)
    )
    side = boards[0].side
    assert context_number(side, step) < context_number(side, capture) < CONTEXTS
