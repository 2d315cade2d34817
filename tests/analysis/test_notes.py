"""A second review replaces our own notes, and nobody else's."""

import pickle

from references import SAVED

from pawnstar import Limits, Side
from pawnstar.analysis import analyse_games


def reviewed(text, depth=2):
    (report,) = analyse_games(text.splitlines(), Limits(depth=depth), evaluator="classical")
    return report.pgn


def moves_of(pgn):
    return " ".join(pgn.partition("\n\n")[2].split())


def test_another_annotators_words_and_lines_are_kept_through_two_reviews():
    once = reviewed((SAVED / "lichess-notes.pgn").read_text(encoding="utf-8"))
    for part in ("Bc4 $6", "{ (0.30 → -0.30) Inaccuracy. Nf3 was best. }", "( 2. Nf3 d6 )"):
        assert part in moves_of(once)
    assert (once.count("[%clk"), once.count("[%eval"), once.count('"Site"')) == (4, 4, 1)
    assert reviewed(once) == once


def test_words_just_like_ours_are_not_taken_for_ours():
    once = reviewed("1. e4 $2 { [%eval 0.1] Mistake. d4 was best. } (1. d4 { +0.30 }) *")
    assert "e4 $2 {" in once
    assert "{ Mistake. d4 was best. } ( 1. d4 { +0.30 } )" in moves_of(once)
    assert reviewed(once) == once


def test_no_mark_stands_beside_a_verdict_of_ours_that_it_contradicts():
    marked = moves_of(reviewed("1. f3 e5 2. g4!? *"))
    assert "g4 $5 { [%eval #-1] Pawnstar prefers " in marked
    assert "(Allows mate in 1) }" in marked
    assert "g4 { [%eval #-1] Pawnstar" in moves_of(reviewed("1. f3 e5 2. g4 {Inaccuracy.} *"))


def test_an_earlier_verdict_goes_with_its_mark_and_its_line():
    earlier = (
        '[WhiteAccuracy "1"]\n1. e4 $4 {[%eval -9.00] Blunder. a3 was best. (Loses a rook) hm}'
    )
    pgn = moves_of(reviewed(earlier + " (1. a3 a6 {+0.10}) (1. h3 {mine} a6 {+0.10}) *"))
    assert pgn.startswith("1. e4 { [%eval ")
    assert pgn.endswith("] } { hm } ( 1. h3 { mine } 1... a6 { +0.10 } ) *")


def test_a_review_of_the_first_release_is_renewed():
    renewed = reviewed((SAVED / "annotated-c38d121.pgn").read_text(encoding="utf-8"))
    assert renewed == reviewed("1. f3 e5 2. g4 {my worst} Qh4# 0-1")


def test_a_report_pickled_by_the_first_release_opens_whole():
    report = pickle.loads((SAVED / "report-c38d121.pickle").read_bytes())
    move = report.moves[2]
    assert (move.san, move.judgement, move.reason, report.notices) == ("g4", "blunder", None, ())
    assert report.pgn == (SAVED / "annotated-c38d121.pgn").read_text(encoding="utf-8")
    assert report.accuracy(Side.WHITE) < 50 < report.centipawn_loss(Side.WHITE)
    assert pickle.loads(pickle.dumps(report)) == report
