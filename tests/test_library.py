import copy
import itertools
import logging
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import chess
import odd_arguments
import pytest

import pawnstar
from pawnstar import Engine, Limits, Move, Outcome, Piece, Position, Score, Side, Square
from pawnstar.core.flags import COMPILED

MATE_IN_ONE = "7k/8/6K1/8/8/8/8/R7 w - -"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ENDING = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"
WATCHED = ("pawnstar.engine", "contextlib", "pawnstar.search.parallel.workers")
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(pawnstar.__file__).parents[1])}


@pytest.fixture
def engine():
    with Engine(evaluator="classical", hash_megabytes=1) as engine:
        yield engine


def essence(result):
    return result.lines, result.depth, result.nodes


def test_a_search_with_the_net():
    with Engine(net="parity") as engine:
        result = engine.search(Position.from_fen(MATE_IN_ONE), Limits(depth=2))
    assert (str(result.best_move), result.score.mate) == ("a1a8", 1)
    assert result.pv == (result.best_move,)
    assert result.nodes > 0


def test_legal_moves_fen_and_perft():
    position = Position(KIWIPETE)
    expected = {move.uci() for move in chess.Board(KIWIPETE).legal_moves}
    assert set(map(str, position.legal_moves())) == expected
    assert position.fen() == KIWIPETE
    assert [position.perft(depth) for depth in range(3)] == [1, 48, 2039]


@pytest.mark.parametrize("switch", [0, 1, None])
def test_a_switch_need_not_be_a_bool(switch):
    position = Position(KIWIPETE, chess960=switch)
    assert position.chess960 is bool(switch)
    assert str(position.parse_move("O-O")) == ("e1h1" if switch else "e1g1")


def test_playing_makes_a_new_position():
    start = Position()
    after = start.play("e4", Move(Square.C7, Square.C5), "g1f3")
    assert start == Position()
    assert after.fen() == "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"
    assert (after.side_to_move, after.move_number) == (Side.BLACK, 2)
    assert after.piece_at(Square.F3) == (Side.WHITE, Piece.KNIGHT)
    assert after.piece_at(Square.G1) is None
    assert len(list(after.pieces())) == 32


@pytest.mark.parametrize(
    ("fen", "moves", "outcome", "result"),
    [
        (MATE_IN_ONE, "Ra8", Outcome(Side.WHITE, "checkmate"), "1-0"),
        (chess.STARTING_FEN, "f3 e5 g4 Qh4", Outcome(Side.BLACK, "checkmate"), "0-1"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", "", Outcome(None, "stalemate"), "1/2-1/2"),
        ("7k/8/8/8/8/8/r7/KN6 w - -", "Kxa2", Outcome(None, "insufficient material"), "1/2-1/2"),
        (MATE_IN_ONE + " 99 80", "Ra2", Outcome(None, "fifty-move rule"), "1/2-1/2"),
        (MATE_IN_ONE + " 99 80", "Ra8", Outcome(Side.WHITE, "checkmate"), "1-0"),
        (
            chess.STARTING_FEN,
            "Nf3 Nf6 Ng1 Ng8 " * 2,
            Outcome(None, "threefold repetition"),
            "1/2-1/2",
        ),
    ],
)
def test_outcomes(fen, moves, outcome, result):
    assert Position(fen).play(*moves.split()).outcome() == outcome
    assert outcome.result == result


def test_values_compare_hash_pickle_and_copy(engine):
    result = engine.search(Position(ENDING), Limits(depth=2), multipv=2)
    shuffled = Position("4k3/8/8/8/8/8/8/5K1R w H -", chess960=True)
    values = [Position().play("e4", "e5", "Nf3"), shuffled, Move.from_uci("e7e8q"), result]
    values += [result.score, result.lines[1], Limits(depth=3), Outcome(Side.BLACK, "checkmate")]
    values += [Square.E4, Piece.QUEEN, Side.BLACK, pawnstar.File.A, pawnstar.Rank.FIRST]
    for value in values:
        for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
            assert (twin, hash(twin), type(twin)) == (value, hash(value), type(value))
    assert Position().play("Nf3", "Nf6", "Nc3") == Position().play("Nc3", "Nf6", "Nf3")
    assert Position().play("Nf3") != Position().play("Nc3")
    mate = engine.search(Position(MATE_IN_ONE), Limits(depth=2)).score
    assert -mate < Score(-5) < Score(900) < mate


def test_a_pickled_position_remembers_what_could_repeat():
    position = Position().play("Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1")
    assert position.outcome() is None
    assert pickle.loads(pickle.dumps(position)).play("Ng8").outcome().winner is None


def test_values_print_sensibly():
    move, position = Position().parse_move("Nf3"), Position(MATE_IN_ONE)
    assert (str(move), str(Score(35))) == ("g1f3", "cp 35")
    assert str(Outcome(Side.WHITE, "checkmate")) == "White wins by checkmate"
    assert str(position).splitlines()[-1] == "R . . . . . . ."
    assert [eval(repr(value)) for value in (move, position)] == [move, position]


def test_a_position_draws_itself_in_a_notebook():
    picture = ElementTree.fromstring(Position(MATE_IN_ONE)._repr_svg_())
    men = sorted(man.get("href") for man in picture.findall("{*}use"))
    assert men == ["#black-king", "#white-king", "#white-rook"]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Position("8/8/8/8/8/8/8/K7 w - -"), "Black has no kings"),
        (lambda: Position(None), "a FEN is a string"),
        (lambda: Position(chess960="no"), "chess960 is True or False"),
        (lambda: Position().play("e5"), "e5 is illegal"),
        (lambda: Position().play(Move.from_uci("e2e5")), "e2e5 is not a legal move"),
        (lambda: Position().play(7), "not int"),
        (lambda: Position().piece_at("e4"), "not a Square"),
        (lambda: Position().perft(-1), "depth is a whole number"),
        (lambda: Move.from_uci("Nf3"), "not a move in coordinates"),
        (lambda: Move.from_uci(None), "is a string"),
        (lambda: Move("e2", "e4"), "two Squares"),
        (lambda: Move(Square.E7, Square.E8, "q"), "a promotion is a Piece"),
        (lambda: Limits(depth=0), "depth is a whole number"),
        (lambda: Limits(time=float("nan")), "time is a number of seconds"),
        (lambda: Engine(evaluator="magic"), "magic"),
        (lambda: Engine(net="no-such.bin"), "no-such.bin"),
        (lambda: Engine(net=5), "net is a path"),
        (lambda: Engine(level=21), "level is a whole number from 0 to 20"),
        (lambda: Engine(evaluator="classical", without="lmr, luck"), "called 'luck'"),
        (lambda: Engine(without=None), "without is a list"),
        (lambda: Engine(without=[1]), "without is a list"),
        (lambda: Score("1"), "whole number"),
        (lambda: Engine(evaluator=len, threads=2), "threads must be 1"),
    ],
)
def test_bad_input_names_its_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"position": MATE_IN_ONE}, "a Position or a chess.Board is needed"),
        ({"limits": 3}, "Limits"),
        ({"multipv": 0}, "multipv"),
        ({"moves": ["e5"]}, "e5 is illegal"),
        ({"on_progress": 1}, "on_progress"),
        ({"stop": True}, "threading.Event"),
    ],
)
def test_a_bad_search_names_its_cause(engine, change, cause):
    with pytest.raises(ValueError, match=cause):
        engine.search(**{"position": Position(), "limits": Limits(depth=1), **change})


def test_a_closed_engine_says_so(engine):
    engine.close()
    with pytest.raises(ValueError, match="closed"):
        engine.evaluate(Position())


def test_evaluation_is_for_the_side_to_move(engine):
    assert engine.evaluate(Position("4k3/8/8/8/8/8/8/Q3K3 w - -")).centipawns > 500
    assert engine.evaluate(Position("4k3/8/8/8/8/8/8/Q3K3 b - -")).centipawns < -500


def test_chosen_moves_and_several_lines(engine):
    result = engine.search(Position(MATE_IN_ONE), Limits(depth=2), multipv=5, moves=["Ra2", "Ra8"])
    assert [str(line.pv[0]) for line in result.lines] == ["a1a8", "a1a2"]
    only = Move.from_uci("a1b1")
    assert engine.search(Position(MATE_IN_ONE), Limits(depth=1), moves=only).best_move == only


def test_a_callback_sees_progress_and_can_stop_an_endless_search(engine):
    seen = []

    def watch(result):
        seen.append(result)
        if result.depth == 3:
            engine.stop()

    result = engine.search(Position(ENDING), Limits(), on_progress=watch)
    assert {1, 2, 3} <= {each.depth for each in seen}
    assert result.lines == seen[-1].lines
    assert engine.search(Position(ENDING), Limits(depth=3)).depth == 3  # the stop is spent


def test_another_thread_can_stop_a_search(engine):
    stop = threading.Event()
    threading.Timer(0.1, stop.set).start()
    assert engine.search(Position(), Limits(), stop=stop).best_move in Position().legal_moves()


def test_stop_leaves_the_callers_event_alone(engine):
    event = threading.Event()
    engine.search(Position(), Limits(), on_progress=lambda _: engine.stop(), stop=event)
    assert not event.is_set()


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("closer", ["another thread", "the callback"])
def test_closing_ends_a_search_and_then_frees_the_engine(closer, threads):
    engine = Engine(evaluator="classical", hash_megabytes=1, threads=threads)
    workers = [worker.process for worker in engine._player.pool.workers.all]

    def close(result):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(engine.close).result() if closer == "another thread" else engine.close()

    result = engine.search(Position(), Limits(nodes=10**6), on_progress=close)
    assert result.best_move in Position().legal_moves()
    assert result.nodes < 10**6
    assert [worker.poll() is not None for worker in workers] == [True] * (threads - 1)
    with pytest.raises(ValueError, match="closed"):
        engine.new_game()


def test_ctrl_c_at_any_moment_leaves_the_engine_usable():
    """Python looks for a signal as a function begins, and as one written in C returns."""
    position, limits = Position(MATE_IN_ONE), Limits(nodes=5)
    with Engine(evaluator="classical", hash_megabytes=1, threads=2) as engine:
        for moment in itertools.count():
            moments = itertools.count()

            def interrupt(frame, event, argument, moment=moment, moments=moments):
                is_ours = frame.f_globals["__name__"] in WATCHED
                if is_ours and event in ("call", "c_return") and next(moments) == moment:
                    raise KeyboardInterrupt

            try:
                sys.setprofile(interrupt)
                engine.search(position, limits)
                break
            except KeyboardInterrupt:
                pass
            finally:
                sys.setprofile(None)
            assert engine.search(position, limits).best_move in position.legal_moves()
            workers = engine._player.pool.workers
            assert any(time.sleep(0.002) or workers.is_idle(*workers.all) for _ in range(15_000))
    assert moment > 20


def test_two_engines_do_not_disturb_each_other():
    position, limits = Position(ENDING), Limits(depth=4)
    with Engine(net="parity") as first, Engine(evaluator="classical") as second:
        alone = first.search(position, limits)
        first.new_game()
        others = []

        def interrupt(result):
            others.append(second.search(position, Limits(depth=2)))

        assert essence(first.search(position, limits, on_progress=interrupt)) == essence(alone)
    assert others


def test_one_engine_refuses_two_searches_at_once(engine):
    with pytest.raises(ValueError, match="is searching"):
        engine.search(Position(), Limits(depth=1), on_progress=lambda _: engine.new_game())


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("work", ["engine.search(Position(), Limits())", "Position().perft(12)"])
def test_ctrl_c_interrupts_and_the_engine_lives_on(work):
    program = f"""
import signal
from pawnstar import Engine, Limits, Position
signal.signal(signal.SIGINT, signal.default_int_handler)
engine = Engine(evaluator="classical")
try:
    print("busy", flush=True)
    {work}
except KeyboardInterrupt:
    print(engine.search(Position({MATE_IN_ONE!r}), Limits(depth=2)).best_move)
"""
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as process:
        try:
            assert process.stdout.readline() == "busy\n"
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.3)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0] == "a1a8\n"
        finally:
            process.kill()


def test_the_search_uses_a_learners_evaluation():
    kept = []

    def likes_a4(position):
        kept.append((position, position.fen()))
        score = 77.0 if position.piece_at(Square.A4) else 0
        return score if position.side_to_move is Side.WHITE else -score

    with Engine(evaluator=likes_a4) as engine:
        result = engine.search(Position(), Limits(depth=1))
    assert (str(result.best_move), result.score.centipawns) == ("a2a4", 77)
    assert all(position.fen() == fen for position, fen in kept)


@pytest.mark.parametrize(
    ("function", "error"),
    [(lambda _: 1 / 0, ZeroDivisionError), (lambda _: None, ValueError)],
)
def test_a_faulty_evaluation_is_heard_of(function, error):
    with Engine(evaluator=function) as engine, pytest.raises(error):
        engine.search(Position(), Limits(depth=2))


def test_the_library_logs_and_never_prints(capfd, caplog):
    with caplog.at_level(logging.INFO, "pawnstar"), Engine(net="parity") as engine:
        engine.search(Position(), Limits(depth=1))
    assert "parity" in caplog.text
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "program", ["import pawnstar.analysis", "from pawnstar.cli import main; main(['uci'])"]
)
def test_neither_the_library_nor_uci_imports_rich_or_python_chess(program):
    check = "; import sys; print(sorted({'rich', 'chess', 'pawnstar'} & set(sys.modules)))"
    finished = subprocess.run(
        [sys.executable, "-c", program + check],
        input="uci\nposition startpos\ngo depth 1\n",
        env={**ENVIRONMENT, "PAWNSTAR_EVALFILE": "parity"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert finished.stdout.splitlines()[-1] == "['pawnstar']"


def test_the_manual_names_the_whole_public_surface():
    import pawnstar.analysis

    manual = (Path(__file__).parents[1] / "docs/library.md").read_text(encoding="utf-8")
    for module in (pawnstar, pawnstar.analysis):
        for name in module.__all__:
            value = getattr(module, name)
            is_plain_class = type(value) is type
            members = [*vars(value), *getattr(value, "__match_args__", ())] * is_plain_class
            for word in (name, *members):
                assert word.startswith("_") or word in manual, f"{name}: {word}"


def test_the_manuals_dask_example_has_a_process_for_each_core(monkeypatch):
    local = pytest.importorskip("distributed.deploy.local")
    manual = (Path(__file__).parents[1] / "docs/library.md").read_text(encoding="utf-8")
    keywords = eval(f"dict({re.search(r'with Client[(](.*?)[)]', manual)[1]})")
    planned = {}

    def plan(self, workers, **others):
        planned.update(workers)
        raise InterruptedError  # before anything is started

    monkeypatch.setattr(local, "CPU_COUNT", 16)
    monkeypatch.setattr(local.SpecCluster, "__init__", plan)
    with pytest.raises(InterruptedError):
        local.LocalCluster(**keywords)
    assert [worker["options"]["nthreads"] for worker in planned.values()] == [1] * 16


@pytest.mark.skipif(not COMPILED, reason="compares the compiled build with its own source")
def test_the_two_builds_answer_odd_arguments_alike():
    command = [sys.executable, odd_arguments.__file__]
    compiled, interpreted = (
        subprocess.check_output(
            command, env=ENVIRONMENT | {"PAWNSTAR_BUILD": build}, text=True, timeout=120
        )
        for build in ("compiled", "interpreted")
    )
    assert compiled.count("\n") > 300
    assert not set(compiled.splitlines()) ^ set(interpreted.splitlines())
