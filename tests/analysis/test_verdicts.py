"""Judging, accuracy, reasons and openings, on scores and lines that are given."""

from dataclasses import replace

import pytest

from pawnstar import Limits, Line, Position, Result, Score, Side
from pawnstar.analysis import Advantage, LineReport
from pawnstar.analysis.accuracy import average_loss, game_accuracy, move_accuracy
from pawnstar.analysis.judgements import judgement
from pawnstar.analysis.openings import LANDMARKS, landmarks, opening_of
from pawnstar.analysis.positions import chances_at
from pawnstar.analysis.reasons import reason_for
from pawnstar.analysis.searches import ReviewSearches, scaled


def lead(score):
    if isinstance(score, str):
        return Advantage(None, int(score[1:]), float(int(score[1:]) > 0))
    return Advantage(score, None, chances_at(score))


def mirrored(score):
    return f"#{-int(score[1:])}" if isinstance(score, str) else -score


def walked(start, moves):
    positions = [start]
    for move in moves.split():
        positions.append(positions[-1].play(move))
    return positions, tuple(map(Position.parse_move, positions, moves.split()))


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (0, -0.53, None),
        (0, -0.56, "inaccuracy"),
        (0, -1.11, "mistake"),
        (0, -1.7, "blunder"),
        (12, 8, None),
        (-9.9, "#-2", "blunder"),
        (-10.1, "#-2", "mistake"),
        (-12.6, "#-2", "inaccuracy"),
        ("#2", 9.9, "blunder"),
        ("#2", 12.4, "mistake"),
        ("#2", 12.6, "inaccuracy"),
        ("#2", -12, "blunder"),
        ("#2", "#-1", "blunder"),
        ("#2", "#7", None),
        ("#-7", "#-1", None),
        (5, "#4", None),
        ("#-4", -5, None),
    ],
)
def test_thresholds(before, after, verdict):
    assert judgement(Side.WHITE, lead(before), lead(after)) == verdict
    assert judgement(Side.BLACK, lead(mirrored(before)), lead(mirrored(after))) == verdict


def test_accuracy_and_centipawn_loss_as_worked_by_hand():
    assert [round(move_accuracy(loss), 1) for loss in (-5, 0, 10, 90)] == [100, 100, 64.6, 0]
    # White's chances go 50, 50, 50, 24.89, so its moves score 100 and 32.4, and weigh 0.5 and 12.
    leads = [*map(lead, (0, 0, 0, -3))]
    assert game_accuracy(leads, Side.WHITE, [0, 2]) == round((35.10 + 48.94) / 2, 1)
    assert game_accuracy(leads, Side.BLACK, [1]) == 100
    assert average_loss(leads, Side.WHITE, [0, 2]) == 150
    assert average_loss([*map(lead, (-4, "#3"))], Side.BLACK, [0]) == 1400


class Scripted:
    """An engine that gives White these leads along a game, at a first look and at a deeper one."""

    def __init__(self, first, deeper):
        self.positions, moves = walked(Position(), "e4 e5 Nf3 Nc6 Bb5 a6")
        self.leads, self.deepened = (first, deeper), []
        self.looks = ReviewSearches(self, self.positions, moves, 1)
        self.looks.run(Limits(nodes=100), lambda stage: None)

    def search(self, position, limits, multipv=1):
        score, is_deeper = 0, limits.nodes > 100
        if position in self.positions:
            ply = self.positions.index(position)
            score = round(100 * self.leads[is_deeper][ply]) * (-1) ** ply
            self.deepened += [ply] * is_deeper
        return Result((Line(Score(score), (position.legal_moves()[0],)),), 1, 1, 1, 0)

    def best(self):
        return [lines[0] for lines in self.looks.lines]


def test_a_move_is_looked_at_again_before_it_is_accused():
    engine = Scripted([0, 0, 0, -3, 0, 0, 0], [0] * 7)
    assert {line.advantage.pawns for line in engine.best()} == {0}
    assert engine.deepened == [4, 3, 2]
    assert {len(line.pv) for line in engine.best()} == {2}  # a line cut short is carried on


def test_a_close_call_gets_a_third_look():
    engine = Scripted(*[[0, 0, 0, *[-1.2] * 4]] * 2)
    assert engine.deepened == [3, 2, 3, 2]


def test_a_move_that_the_engine_overlooked_becomes_its_line():
    engine = Scripted(*[[0, 0, 0, 0, 0, 3, 3]] * 2)
    assert [line.advantage.pawns for line in engine.best()] == [0, 0, 0, 0, 3, 3, 3]
    assert engine.best()[4].san.startswith("3. Bb5 ")
    assert engine.deepened == [5, 4, 3]


def test_every_kind_of_limit_is_scaled():
    limits = Limits(depth=62, nodes=10, time=0.5)
    assert scaled(limits, 4) == Limits(depth=63, nodes=40, time=2)
    assert scaled(replace(limits, depth=1), 0.25).depth == 1


FORK = "r3k3/8/8/3N4/8/8/7P/4K3"
ROOKS = "3r2k1/5ppp/8/8/1b6/2N5/5PPP/R3R1K1"


@pytest.mark.parametrize(
    ("fen", "played", "after", "best", "before", "reason"),
    [
        (f"{FORK} w", "h3 Kd7", -4, "Nc7+ Kd7 Nxa8 Kc6", 4, "Misses a fork that wins a rook"),
        (f"{FORK} b", "Kd8 h4", -2, "Kd7 h4", -4, None),
        (
            "r2k4/8/8/3N4/8/8/7P/4K3 b",
            "Ke8 Nc7+ Kd7 Nxa8 Kc6",
            4,
            "Kd7 h4",
            -2,
            "Loses a rook to a fork",
        ),
        (f"{ROOKS} w", "h3 Bxc3 Kh2 h6", -1, "Rec1 h6", 3, "Loses a knight"),
        (f"{ROOKS} w", "Ne4 Bxe1 Rxe1 h6", 1, "Rec1 h6", 3, "Loses the exchange"),
        (f"{ROOKS} w", "Ne4 Bxe1 Rxe1 h6", 2.9, "Rec1 h6", 3, None),
        (f"{ROOKS} w", "Rac1 Bxc3", 0, "Rec1 h6", 3, "Misses a win"),  # Rxc3 is to come
        (f"{ROOKS} b", "h6 Rec1", 4, "Bxc3 Kf1 h6", 0, "Misses winning a knight"),
        (f"{ROOKS} b", "Ra8 Rxa8+ Bf8 Rxf8+ Kxf8", "#9", "h6", 4, "Loses a bishop"),  # as shown
        ("3r2k1/5ppp/8/8/8/8/5PPP/R5K1 b", "Rd2 Ra8+ Rd8 Rxd8#", "#2", "h6", 0, "Allows mate in 2"),
        ("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", 0, "Qf8#", "#1", "Allows a draw by stalemate"),
        ("7k/8/6K1/8/8/8/8/5Q2 w", "Kf5 Kg7", 9, "Qf8#", "#1", "Misses mate in 1"),
        ("4k3/8/4p3/3r4/8/8/8/3QK3 w", "Qxd5 exd5 Ke2", -1, "Qg4", 3, "Loses the queen for a rook"),
    ],
)
def test_reasons(fen, played, after, best, before, reason):
    position = Position(fen)
    (move, *reply), best = walked(position, played)[1], walked(position, best)[1]
    lines = LineReport(lead(before), best, ""), LineReport(lead(after), tuple(reply), "")
    assert (reason_for(position, move, *lines) or [None])[0] == reason


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("", None),
        ("e4 h5 d4", "King's Pawn Opening"),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5 b4 h6", "Italian Game, Evans Gambit"),
        ("d4 d5 c4 e6 Nf3 a5", "Queen's Gambit Declined"),
        ("Nf3 c5 e4 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 a3", "Sicilian, Najdorf"),
        (
            "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Bg5 e6 f4 Qb6 Qd2 Qxb2 Rb1",
            "Sicilian, Najdorf, Poisoned Pawn",
        ),
    ],
)
def test_openings(moves, name):
    assert opening_of(walked(Position(), moves)[0]) == name


def test_no_position_has_two_names_and_a_set_up_game_has_none():
    lines = LANDMARKS.read_text(encoding="utf-8").splitlines()
    assert len(landmarks()) == sum("  # " in line for line in lines)
    assert opening_of(walked(Position().play("e4"), "e5")[0]) is None
