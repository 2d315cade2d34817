"""What a GUI or an adjudicator is told."""

import re

import pytest
from uci_process import UciProcess

from pawnstar import Engine, Limits, Position
from pawnstar.notation.fen import parse_fen
from pawnstar.search.messages import Variation
from pawnstar.thinking.wdl import win_draw_loss

KNIGHT_UP = "r1bqkb1r/pppppppp/2n5/8/8/2N2N2/PPPPPPPP/R1BQKB1R w KQkq -"


def outlook(answer):
    return tuple(map(int, re.search(r"wdl (\d+) (\d+) (\d+)", answer.last["line"]).groups()))


def test_the_original_keeps_its_own_units():
    with UciProcess(PAWNSTAR_EVALFILE=None) as uci:
        for search in "modern", "original":
            with Engine(search=search) as engine:
                true = engine.search(Position(KNIGHT_UP), Limits(depth=2)).score.centipawns
            uci.set("Search", search)
            assert (uci.go("depth 2", KNIGHT_UP).last["cp"] == true) == (search == "modern")
            assert 400 < true < 800


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("7k/5Q2/8/8/8/8/8/K7 b - -", (0, 1000, 0)),
        ("7k/8/8/8/8/8/8/KN6 w - -", (0, 1000, 0)),
        ("R6k/8/6K1/8/8/8/8/8 b - -", (0, 0, 1000)),
        ("7k/8/6K1/8/8/8/8/R7 w - -", (1000, 0, 0)),
    ],
)
def test_a_certain_result_is_reported_as_certain(engine, fen, expected):
    engine.set("UCI_ShowWDL", "true")
    assert outlook(engine.go("depth 2", fen)) == expected


def test_so_is_a_verdict_of_the_tables(engine, data):
    engine.set("UCI_ShowWDL", "true")
    engine.set("SyzygyPath", data / "syzygy")
    assert outlook(engine.go("depth 2", "8/8/3k4/3b4/8/8/8/R3K3 w - -")) == (0, 1000, 0)
    assert outlook(engine.go("depth 2", "8/8/3r4/4k3/8/8/8/KQ6 w - -")) == (1000, 0, 0)


def test_the_chances_depend_on_the_material():
    def chances(fen):
        return win_draw_loss(Variation(30, ()), 100, parse_fen(fen)[0])

    assert chances("4k3/p7/8/8/8/8/P7/4K3 w")[1] > chances(KNIGHT_UP)[1]
    assert chances("4k3/8/8/8/8/8/P7/4K3 b")[0] == 0


def test_a_book_move_has_the_depth_that_was_asked_for(engine, tmp_path):
    (tmp_path / "one.book").write_text("g2g4\n")
    engine.set("BookFile", tmp_path / "one.book")
    engine.set("OwnBook", "true")
    engine.set("Search", "original")
    from_book = engine.go("depth 5")
    assert (from_book.move, from_book.last["depth"]) == ("g2g4", 5)
    engine.set("OwnBook", "false")
    engine.ask("ucinewgame")
    assert engine.go("depth 5 searchmoves g2g4").last["score"] == from_book.last["score"]


def test_the_wait_for_an_option_is_not_charged_to_the_next_search(engine):
    engine.send("setoption name Threads value 2", "go movetime 100")
    assert engine.answer().last["nodes"] > 0
