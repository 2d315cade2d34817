"""Outside the bit-exact contract a mate is real, its line is whole, and its count falls."""

import random

import chess
import pytest

from pawnstar import Engine, Limits, Position
from pawnstar.core.flags import COMPILED

compiled_only = pytest.mark.skipif(not COMPILED, reason="too many nodes for the interpreter")


@pytest.fixture(scope="module")
def shared_engine():
    with Engine(evaluator="classical", hash_megabytes=8) as engine:
        yield engine


@pytest.fixture
def engine(shared_engine):
    shared_engine.new_game()
    return shared_engine


def search(engine, position, limits, **options):
    """A search in which python-chess replays each mate that is reported."""

    def check(result):
        for line in result.lines:
            if (mate := line.score.mate) is not None:
                board = chess.Board(position.fen())
                for move in line.pv:
                    assert board.halfmove_clock < 100
                    board.push_uci(str(move))
                assert board.is_checkmate(), (position, line)
                assert len(line.pv) == (2 * mate - 1 if mate > 0 else -2 * mate), (position, line)

    return engine.search(position, limits, on_progress=check, **options)


def problems(data, longest):
    for line in (data / "matetrack.epd").read_text().splitlines():
        fen, _, rest = line.partition(" bm #")
        if 0 < (moves := int(rest.partition(";")[0])) <= longest:
            yield Position(fen), moves


def test_no_mate_is_shorter_than_the_best_known(engine, data):
    count, nodes = (40, 10_000) if COMPILED else (6, 2000)
    found = 0
    for position, best in random.Random(1).sample(
        list(problems(data, 4 if COMPILED else 2)), count
    ):
        mate = search(engine, position, Limits(nodes=nodes)).score.mate
        assert mate is None or mate >= best, position
        found += mate is not None
    assert found >= count // 6


def test_go_mate_solves_the_short_problems(engine, data):
    for position, best in list(problems(data, 3))[: 24 if COMPILED else 4]:
        assert search(engine, position, Limits(mate=best)).score.mate == best, position


@pytest.mark.parametrize(
    ("fen", "moves", "key"),
    [
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - -", 2, "a1a6"),  # Morphy's: the key threatens nothing
        ("7k/8/5K2/8/8/8/8/6R1 w - -", 2, "f6f7"),
    ],
)
def test_go_mate_finds_mates_by_zugzwang(engine, fen, moves, key):
    result = search(engine, Position(fen), Limits(mate=moves))
    assert (result.score.mate, str(result.best_move)) == (moves, key)
    assert result.depth <= 2 * moves


def test_go_mate_ends_when_there_is_none_so_short(engine):
    result = search(engine, Position("7k/8/8/8/8/8/R7/1R2K3 w - -"), Limits(mate=1))
    assert result.score.mate != 1


def test_every_line_of_multipv_is_whole(engine):
    result = search(engine, Position("7k/8/8/8/8/8/R7/1R2K3 w - -"), Limits(depth=7), multipv=3)
    assert [line.score.mate for line in result.lines][:2] == [2, 2]


def play_out(engine, position, limits, mate, replies):
    """Each of the defender's `replies` leaves a shorter mate, and so on to the end."""
    for reply in replies(position):
        result = search(engine, after := position.play(reply), limits)
        assert 0 < (result.score.mate or 0) < mate, after
        play_out(engine, after.play(result.best_move), limits, result.score.mate, replies)


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/3K2R1/7k/8/3R4/8 w - -",
        pytest.param("8/4P3/6K1/4k3/1p6/8/Q7/8 w - -", marks=compiled_only),
    ],
)
def test_the_count_falls_against_every_defence(engine, fen):
    position, limits = Position(fen), Limits(depth=12 if COMPILED else 6)
    result = search(engine, position, limits)
    assert result.score.mate
    play_out(
        engine, position.play(result.best_move), limits, result.score.mate, Position.legal_moves
    )


def test_an_announced_mate_is_played_out_even_with_no_time(engine):
    position = Position("8/8/8/3K2R1/7k/8/3R4/8 w - -")
    line = search(engine, position, Limits(depth=6)).pv
    # As some GUIs send it: with no history, and after pondering on something else.
    search(engine, Position("7k/8/8/8/8/8/R7/1R2K3 w - -"), Limits(depth=4))
    result = search(engine, Position(position.play(*line[:2]).fen()), Limits(time=0))
    assert (result.score.mate, result.pv) == (2, line[2:])
    engine.new_game()
    assert search(engine, position.play(*line[:2]), Limits(time=0)).score.mate is None


@compiled_only
@pytest.mark.parametrize(
    "fen", ["8/6K1/1P6/4p3/8/6k1/1Q6/8 w - -", "8/8/K4P2/1Q4p1/8/8/2k5/8 w - -"]
)
def test_a_mate_once_found_is_not_lost(engine, fen, monkeypatch):
    """Not even when every later search is past its soft limit from the start."""
    monkeypatch.setattr("pawnstar.thinking.clock.share_of_clock", lambda *_: (0, 600))
    position, chance = Position(fen), random.Random(1)
    result = search(engine, position, Limits(nodes=600_000))
    assert result.score.mate

    def replies(position):
        moves = position.legal_moves()
        return chance.sample(moves, min(2, len(moves)))

    play_out(engine, position.play(result.best_move), Limits(clock=1), result.score.mate, replies)


@compiled_only
def test_a_mate_in_the_table_does_not_outrun_the_fifty_move_rule(engine):
    men = "8/8/8/3K2R1/7k/8/3R4/8 w - -"
    assert search(engine, Position(men), Limits(depth=6)).score.mate == 3
    assert search(engine, Position(f"{men} 96 90"), Limits(depth=6)).score.mate is None
    assert search(engine, Position(f"{men} 95 90"), Limits(mate=3)).score.mate == 3
