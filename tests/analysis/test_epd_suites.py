import pytest

from pawnstar import Line, Move, Result, Score
from pawnstar.analysis.suites import is_solved
from pawnstar.core.score import MATE
from pawnstar.interop.epd import parse_epd, problem_lines
from pawnstar.system.decoding import read_lines

M = "7k/8/6K1/8/8/8/8/R7 w - -"


@pytest.mark.parametrize(
    "rest",
    [
        ' bm Ra8# Ra7; am Rb1; id "a; b";',
        ' 0 1 bm Ra8 Ra7; am Rb1; id "a; b"',
        ';bm a1a8,a1a7;am Rb1?;id "a; b";',
        '\tid "a; b";  c0 "bm Kf7; dm 9";  BM Ra8! Ra7 ; am Rb1 ;',
        ' bm: 1. Ra8# 1.Ra7; am: Rb1; id "a; b";',
        ' bm Ra8 # ! Ra7 +- ; am Rb1 ? ; id "a; b"',
        " bm Ra8# Ra7 am Rb1 id “a; b”",
    ],
)
def test_epd_as_people_type_it(rest):
    problem = parse_epd(M + rest)
    assert problem.position.fen() == M + " 0 1"
    assert [str(move) for move in problem.best + problem.avoid] == ["a1a8", "a1a7", "a1b1"]
    assert (problem.name, problem.mate) == ("a; b", None)


@pytest.mark.parametrize(
    ("rest", "mate"), [("dm 3;", 3), ("bm #3; ep; 00:00;", 3), ("bm #-2;", -2), ("", None)]
)
def test_mates(rest, mate):
    problem = parse_epd(f"{M} {rest}")
    assert (problem.mate, problem.best) == (mate, ())


def test_counters_and_dialects():
    assert parse_epd(f"{M} hmvc 7; fmvn 30;").position.fen() == f"{M} 7 30"
    assert parse_epd(f"{M} 7 30 ;D1 5").position.fen() == f"{M} 7 30"
    assert parse_epd("7k/8/6K1/8/8/8/8/R7 w bm Ra8").best == (Move.from_uci("a1a8"),)
    assert parse_epd("4k3/8/8/8/8/8/8/5K1R w H - bm O-O;").best == (Move.from_uci("f1h1"),)
    assert parse_epd("7k/P7/8/8/8/8/8/K7 w bm a8 = R +").best == (Move.from_uci("a7a8r"),)
    assert parse_epd(M.replace("-", "\u2013") + " bm Ra8").position.fen() == f"{M} 0 1"
    assert list(problem_lines(["# a note", "", M])) == [(3, M)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{M} bm Qh5;", "bm: Qh5 is illegal"),
        (f"{M} am;", "nothing follows am"),
        (f"{M} dm soon;", "not 'soon'"),
        (f"{M} dm 0;", "not '0'"),
        ("Tactics", "a FEN needs"),
    ],
)
def test_a_bad_line_names_its_cause(line, message):
    with pytest.raises(ValueError, match=message):
        parse_epd(line)


@pytest.mark.parametrize(
    ("task", "score", "solved"),
    [
        ("bm Ra8 Ra7", 0, True),
        ("bm Ra7", 0, False),
        ("am Ra7", 0, True),
        ("am Ra8", 0, False),
        ("dm 2", MATE - 3, True),
        ("dm 3", MATE - 3, True),
        ("dm 1", MATE - 3, False),
        ("dm 2", 4 - MATE, False),
        ("dm -2", 4 - MATE, True),
        ("dm 2", 2000, False),
        ("dm 2; bm Ra7", MATE - 3, False),
        ("id x", 0, None),
    ],
)
def test_scoring(task, score, solved):
    result = Result((Line(Score(score), (Move.from_uci("a1a8"),)),), 1, 1, 1, 0.0)
    assert is_solved(parse_epd(f"{M} {task};"), result) is solved


def test_real_suites_are_read(data):
    paths = sorted(data.rglob("*.epd"))
    assert paths
    for path in paths:
        lines = [line for _, line in problem_lines(read_lines(path))]
        for line in lines[:: 1 + len(lines) // 150]:
            problem = parse_epd(line)
            assert problem.position.fen().split()[:2] == line.split()[:2]
            assert bool(problem.best or problem.mate) == (" bm " in line)
