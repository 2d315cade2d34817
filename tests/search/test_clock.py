"""Deadlines, against a clock that moves only when it is told to."""

import math
import random

import pytest
from searches import new_player

from pawnstar import Limits, Position
from pawnstar.core.piece import BLACK, WHITE
from pawnstar.search.messages import Info, Variation
from pawnstar.thinking.clock import USUAL_EFFORT, Clock, Signals, share_of_clock
from pawnstar.uci.parsing import parse_go
from pawnstar.values import unpack

OVERHEAD = 0.03


class FakeTime:
    def __init__(self):
        self.seconds = 1000.0

    def __call__(self):
        return self.seconds


def clock_for(go, side=WHITE, pondering=False):
    time = FakeTime()
    signals = Signals(pondering=pondering, now=time)
    return Clock(parse_go(go.split()).limits(side), OVERHEAD, signals), time


@pytest.mark.parametrize(
    ("go", "least", "most"),
    [
        ("movetime 200", 0.15, 0.19),
        ("movetime 20", 0.01, 0.019),
        ("wtime 400 btime 400 winc 3000 binc 3000 movestogo 1", 0.1, 0.3),
        ("wtime 5000 btime -40000", 0.2, 1),
        ("wtime 60000 movetime 100", 0.05, 0.1),
        ("wtime 1000 movetime 60000", 0.05, 0.3),
        ("movetime 0", 0, 0),
        *((f"wtime {time} btime 60000 winc 60000", 0, 0) for time in (1, 0, -100)),
    ],
)
def test_the_hard_limit(go, least, most):
    clock, time = clock_for(go)
    assert least <= clock.hard <= most
    time.seconds += clock.hard - 1e-6
    assert not clock.is_out_of_time()
    time.seconds += 2e-6
    assert clock.is_out_of_time()


def test_what_the_share_depends_on():
    def soft(go, side=WHITE):
        return clock_for(go, side)[0].soft

    usual = soft("wtime 60000")
    assert soft("btime 1 movestogo 0 binc 9000 wtime 60000") == usual
    assert soft("wtime 1 winc 9000 btime 60000", BLACK) == usual
    assert usual < soft("wtime 60000 winc 1000") < soft("wtime 60000 winc 2000")
    assert usual < soft("wtime 60000 movestogo 10") < soft("wtime 60000 movestogo 2")
    assert soft("depth 5") == soft("movetime 100") == math.inf


@pytest.mark.parametrize("seed", range(30))
def test_a_game_is_not_lost_on_time_even_if_every_move_takes_its_hard_limit(seed):
    chance = random.Random(seed)
    base, period = chance.choice((1, 10, 60, 5400)), chance.choice((None, 1, 5, 40))
    increment = chance.choice((0.01, 0.1, 30) if period is None else (0, 1))
    left = base
    for move in range(300):
        to_go = period and period - move % period
        limits = Limits(clock=left, increment=increment, moves_to_go=to_go)
        clock = Clock(limits, OVERHEAD, Signals())
        assert 0 <= clock.soft <= clock.hard
        left -= clock.hard + 0.003  # a delay in the pipe
        assert left > 0
        left += increment + (base if to_go == 1 else 0)


def iterations(moves=(1,) * 6, scores=(0,) * 6, effort=USUAL_EFFORT):
    return [
        Info([Variation(score, (move,))], depth, ends_iteration=True, effort=effort)
        for depth, (move, score) in enumerate(zip(moves, scores, strict=True), start=1)
    ]


@pytest.mark.parametrize(
    ("infos", "share_used", "stops"),
    [
        (iterations(), 0.8, False),
        (iterations(), 1.1, True),
        (iterations(effort=None), 1.1, True),
        (iterations(effort=0.95), 0.9, True),
        (iterations(effort=0.3), 1.1, False),
        (iterations(moves=(1, 1, 1, 1, 1, 2)), 1.1, False),
        (iterations(moves=(2, 1, 1, 1, 1, 1)), 1.1, True),
        (iterations(scores=(0, 0, 0, 0, -50, -100)), 1.1, False),
        (iterations(scores=(0, 300, 300, 300, 300, 300)), 1.1, False),
    ],
)
def test_the_soft_limit_follows_how_plain_the_best_move_is(infos, share_used, stops):
    clock, time = clock_for("wtime 60000")
    for info in infos[:-1]:
        clock.end_iteration(info, is_forced=False)
    time.seconds += share_used * clock.soft
    assert not clock.is_out_of_time()  # an iteration may finish
    clock.end_iteration(infos[-1], is_forced=False)
    assert clock.is_out_of_time() == stops


def test_pondering_is_free_and_the_hard_limit_counts_from_the_hit():
    clock, time = clock_for("wtime 60000", pondering=True)
    time.seconds += 3600
    assert not clock.is_out_of_time()
    clock.signals.ponder_hit()
    time.seconds += 0.9 * clock.hard
    assert not clock.is_out_of_time()
    clock.signals.ponder_hit()
    time.seconds += 0.2 * clock.hard
    assert clock.is_out_of_time()


def test_after_long_pondering_a_hit_is_answered_at_once():
    clock, time = clock_for("wtime 60000", pondering=True)
    time.seconds += 3600
    clock.end_iteration(iterations()[0], is_forced=False)
    assert not clock.is_out_of_time()
    clock.signals.ponder_hit()
    assert clock.is_out_of_time()


def test_waiting_behind_another_search_is_not_charged():
    clock, time = clock_for("movetime 200")
    time.seconds += 5
    clock.signals.not_before(time.seconds - 0.1)
    assert not clock.is_out_of_time()
    assert clock.signals.elapsed() == pytest.approx(0.1)


def think(fen, limits):
    """A whole search, on a machine that takes a millisecond for each node."""
    player = new_player()
    player.move_overhead = OVERHEAD
    signals = Signals(now=lambda: player.pool.search.nodes / 1000)
    return player.think(Position(fen), limits, signals)


def test_a_search_stops_at_its_deadline(monkeypatch):
    monkeypatch.setattr("pawnstar.search.polling.MAX_VISITS", 4)
    assert 0.17 <= think(Position().fen(), Limits(time=0.2)).time < 0.18
    soft, hard = share_of_clock(10, Limits(clock=10), OVERHEAD)
    monkeypatch.setattr("pawnstar.thinking.clock.stretch", lambda iterations: 1)
    assert 0.1 < soft <= think(Position().fen(), Limits(clock=10)).time < 1.4
    monkeypatch.setattr("pawnstar.thinking.clock.stretch", lambda iterations: 100)
    assert think(Position().fen(), Limits(clock=10)).time == pytest.approx(hard, abs=0.01)


def test_a_forced_move_takes_no_time(monkeypatch):
    monkeypatch.setattr("pawnstar.search.polling.MAX_VISITS", 4)
    result = think("7k/7p/8/8/8/8/5PPP/R5Kq w - -", Limits(clock=3600))
    first, _, *_ = result.variations[0].moves
    assert str(unpack(first, False)) == "g1h1"
    assert result.depth == 10
