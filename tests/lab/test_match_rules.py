"""The parts of a match that need no engine: statistics, openings and verdicts."""

import math
import random

import chess
import pytest

from pawnstar.cli import make_parser
from pawnstar.lab.match.arguments import settings_and_plan
from pawnstar.lab.match.openings import choose_openings, read_epd
from pawnstar.lab.match.rating import (
    PAIR_SCORES,
    elo_interval,
    elo_of,
    log_likelihood_ratio,
    score_of,
)
from pawnstar.lab.match.referee import verdict_by_law, verdict_by_scores
from pawnstar.lab.match.settings import MatchError, Sprt

ROOK = "k7/8/8/8/8/8/8/KR6 w - -"


def parsed(*flags):
    return settings_and_plan(make_parser("match").parse_args(["match", "one", "other", *flags]))


def settings(*flags):
    return parsed(*flags)[0]


def mean_and_variance(pairs):
    scores = [score for score, count in zip(PAIR_SCORES, pairs, strict=True) for _ in range(count)]
    mean = sum(scores) / len(scores)
    return mean, sum((score - mean) ** 2 for score in scores) / len(scores)


def test_three_points_in_four_are_191_elo():
    assert elo_interval([0, 0, 5, 0, 5])[1] == pytest.approx(190.85, abs=0.01)


def test_a_long_match_agrees_with_the_normal_approximation():
    pairs = [200, 1100, 2200, 1250, 250]
    mean, variance = mean_and_variance(pairs)
    error = 1.96 * math.sqrt(variance / 5000)
    expected = [elo_of(mean - error), elo_of(mean), elo_of(mean + error)]
    assert elo_interval(pairs) == pytest.approx(expected, abs=0.02)
    low, high = score_of(0), score_of(5)
    ratio = 5000 * (high - low) * (2 * mean - low - high) / (2 * variance)
    assert log_likelihood_ratio(pairs, Sprt(0, 5)) == pytest.approx(ratio, rel=0.01)


def test_pairs_that_all_end_alike_leave_room_for_doubt():
    # The limit is the score s at which winning 50 pairs, with chance s ** 50, is just too unlikely.
    limit = elo_of(math.exp(-(1.96**2) / 2 / 50))
    assert elo_interval([0, 0, 0, 0, 50]) == pytest.approx((limit, math.inf, math.inf))
    assert elo_interval([50, 0, 0, 0, 0]) == pytest.approx((-math.inf, -math.inf, -limit))
    low, elo, high = elo_interval([0, 0, 50, 0, 0])
    assert (elo, low) == (0, pytest.approx(-high)) and 10 < high < 20
    assert log_likelihood_ratio([0, 0, 0, 0, 0], Sprt(0, 5)) == 0


def test_the_interval_holds_the_truth_about_95_times_in_100():
    generator = random.Random(1)
    weights = [5, 20, 35, 28, 12]
    truth = elo_of(mean_and_variance(weights)[0])
    held = 0
    for _ in range(200):
        drawn = generator.choices(range(5), weights, k=50)
        low, _, high = elo_interval([drawn.count(kind) for kind in range(5)])
        held += low < truth < high
    assert 182 <= held <= 197


def test_a_draw_is_adjudicated_only_late_and_unanimously():
    assert verdict_by_scores([10, -10] * 30, settings()) == (None, "adjudicated draw")
    assert verdict_by_scores([0] * 59, settings()) is None
    assert verdict_by_scores([0] * 60 + [11] + [0] * 15, settings()) is None
    assert verdict_by_scores([0, None] * 40, settings()) is None
    assert verdict_by_scores([0] * 80, settings("--draw-score", "off")) is None


@pytest.mark.parametrize(
    ("fen", "verdict"),
    [
        ("k6R/8/1K6/8/8/8/8/8 b - - 100 90", (chess.WHITE, "checkmate")),
        ("k7/8/1K6/8/8/8/8/7R w - - 100 90", (None, "fifty moves")),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 90", None),
        ("k7/2Q5/1K6/8/8/8/8/8 b - - 0 1", (None, "stalemate")),
        ("k7/8/1K6/8/8/8/8/7B b - - 0 1", (None, "insufficient material")),
    ],
)
def test_the_laws(fen, verdict):
    assert verdict_by_law(chess.Board(fen)) == verdict


@pytest.mark.parametrize(
    ("line", "counters"),
    [
        (ROOK, "0 1"),
        (ROOK + " 4 9", "4 9"),
        (ROOK + ' bm Rb2; id "a 1 2";', "0 1"),
        (ROOK + " hmvc 4; fmvn 9;", "4 9"),
        (ROOK + " 4 9 ;D1 16", "4 9"),
        ("  " + ROOK.replace(" ", "\t") + " # a rook", "0 1"),
    ],
)
def test_forms_of_a_position(tmp_path, line, counters):
    (tmp_path / "a.epd").write_text(f"# a title\n\n{line}\n")
    assert [opening.fen for opening in read_epd(tmp_path / "a.epd")] == [f"{ROOK} {counters}"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no positions"),
        (f"{ROOK}\n1. e4 e5", "line 2: not a position"),
        ("k7/8/8/8/8/8/8/KR7 w - -", "line 1: expected 8 columns"),
        ("8/8/8/8/8/8/8/KR6 w - -", "line 1: illegal position: .* king"),
        ("k6R/8/1K6/8/8/8/8/8 b - -", "line 1: the game is already over"),
        (ROOK.replace("w", "b"), "nothing to mate with"),
    ],
)
def test_bad_positions_are_named(tmp_path, text, message):
    (tmp_path / "a.epd").write_text(text)
    with pytest.raises(MatchError, match=message):
        choose_openings(tmp_path / "a.epd", settings("--endings", "a.epd"), None)


def test_the_order_depends_on_the_seed_and_not_on_the_length():
    short, _ = choose_openings(None, settings("--chess960"), 5)
    long, _ = choose_openings(None, settings("--chess960"), 50)
    other, _ = choose_openings(None, settings("--chess960", "--seed", "2"), 5)
    assert list(short) == list(long)[:5] != list(other)
    assert len(set(long)) == 50


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    (tmp_path / "a.epd").write_bytes(f'{ROOK} id "Réti";\r\n\r\n{ROOK}\r\n'.encode(encoding))
    assert [opening.fen for opening in read_epd(tmp_path / "a.epd")] == [f"{ROOK} 0 1"] * 2


def test_with_no_file_the_openings_are_named_book_lines():
    openings, _ = choose_openings(None, settings(), 50)
    assert len({opening.moves for opening in openings}) == 50
    assert all(opening.name and opening.board(chess960=False).ply() >= 8 for opening in openings)
