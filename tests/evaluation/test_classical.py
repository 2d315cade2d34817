import chess
import pytest
import references

from pawnstar.evaluation.classical import ClassicalEvaluator, terms
from pawnstar.notation.fen import START_FEN, parse_fen


def score(fen):
    return ClassicalEvaluator().score(parse_fen(fen)[0])


def test_colours_are_treated_alike_and_the_terms_add_up():
    for row in references.positions():
        board = chess.Board(row["fen"])
        assert score(row["fen"]) == score(board.mirror().fen())
        lead = sum(terms(parse_fen(row["fen"])[0]).values())
        assert score(row["fen"]) == (lead if board.turn else -lead)


@pytest.mark.parametrize(
    ("term", "fen"),
    [
        ("material", START_FEN.replace("rnbq", "r1bq")),
        ("placement", "n3k3/8/8/8/3N4/8/8/4K3 w"),
        ("mobility", "b3k3/1p6/8/8/8/8/1P6/2B1K3 w"),
        ("king safety", "q5k1/ppp5/8/8/8/8/5PPP/1Q4K1 w"),
    ],
)
def test_each_term_favours_what_it_should(term, fen):
    assert terms(parse_fen(fen)[0])[term] > 0


def test_the_king_hides_with_queens_on_and_comes_out_without():
    assert score("rq4kr/8/8/8/4K3/8/8/R2Q3R w") < score("rq4kr/8/8/8/8/8/8/R2Q2KR w")
    assert score("6k1/p7/8/8/4K3/8/P7/8 w") > score("6k1/p7/8/8/8/8/P7/6K1 w")
