import io
import itertools
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import chess.pgn
import pytest
from references import SAVED

from pawnstar import Limits, Position, Score, Side
from pawnstar.analysis import analyse_games, analyse_positions
from pawnstar.analysis.judgements import lost
from pawnstar.analysis.positions import advantage
from pawnstar.core.flags import COMPILED

SCHOLAR = """\
[White "A"]
[Black "B"]
[Custom "kept"]

1. e4 e5 2. Bc4 {mine [%clk 0:01:00] [%eval 9.99]} Nc6 (2... Nf6 {theirs}) 3. Qh5 Nf6 4. Qxf7# 1-0
"""
SEVERAL = ["1. e4 e5 2. Nf3 *", "1. f3 e5 2. g4 Qh4# 0-1", "1. e5 *", "1. e4 e5 2. Nf3 *"]
QUICK = Limits(nodes=150)


def analysed(text, limits=None, **settings):
    lines = text.splitlines()
    return list(analyse_games(lines, limits or Limits(depth=2), evaluator="classical", **settings))


@pytest.fixture(scope="module")
def scholar():
    return analysed(SCHOLAR)[0]


@pytest.fixture(scope="module")
def alone():
    return list(analyse_games(SEVERAL, QUICK, net="parity"))


def test_a_blunder_is_marked_with_the_better_line(scholar):
    nodes = list(chess.pgn.read_game(io.StringIO(scholar.pgn)).mainline())
    blunder = scholar.moves[5]
    assert (blunder.number, blunder.san, blunder.judgement) == (3, "Nf6", "blunder")
    assert (blunder.reason, scholar.tags["Opening"]) == ("Allows mate in 1", "Wayward Queen Attack")
    assert nodes[5].nags == {chess.pgn.NAG_BLUNDER}
    assert nodes[5].eval().white().mate() == 1
    assert nodes[4].variations[1].move.uci() == str(blunder.lines[0].pv[0])
    assert (scholar.moves[6].judgement, str(scholar.moves[6].advantage)) == (None, "1-0")
    for node, move in zip(nodes[:5], scholar.moves, strict=False):
        assert node.eval().white().score() / 100 == pytest.approx(move.advantage.pawns, abs=0.011)
    assert scholar.tags["BlackAccuracy"] == str(scholar.accuracy(Side.BLACK))
    assert scholar.accuracy(Side.BLACK) < 70


def test_what_was_there_survives_and_a_second_pass_adds_nothing(scholar):
    text = " ".join(scholar.pgn.split())
    for part in ('[Custom "kept"]', "{ mine [%clk 0:01:00] }", "( 2... Nf6 { theirs } )"):
        assert part in text
    assert "9.99" not in text
    assert analysed(scholar.pgn)[0].pgn == scholar.pgn


def test_multipv_gives_several_better_lines():
    (report,) = analysed("1. f3 e5 2. g4 *", multipv=3)
    before = list(chess.pgn.read_game(io.StringIO(report.pgn)).mainline())[1]
    assert [each.san() == "g4" for each in before.variations] == [True, False, False, False, True]
    assert before.variations[-1].next().san() == "Qh4#"  # the line that its reason speaks of


def test_stalemating_throws_away_the_win():
    (report,) = analysed('[FEN "7k/8/6K1/8/8/8/8/5Q2 w - -"]\n1. Qf7 1/2-1/2')
    assert (report.moves[0].loss, report.moves[0].advantage.pawns) == (0.5, 0)
    assert report.accuracy(Side.BLACK) is None


@pytest.mark.parametrize("evaluator", ["nnue", "classical"])
def test_a_sacrifice_that_leaves_two_knights_is_no_error(evaluator):
    (report,) = analyse_games(SAVED / "two-knights.pgn", Limits(nodes=500), evaluator=evaluator)
    assert [move.judgement for move in report.moves] == [None] * 3
    assert all(abs(move.advantage.pawns) < 0.5 for move in report.moves)


def test_scores_are_in_pawns_for_white_and_losses_are_in_chances():
    assert str(advantage(Score(150), Side.BLACK)) == "-1.50"
    assert str(advantage(Score(0), Side.BLACK)) == "0.00"

    def loss(before, after):
        return lost(Side.WHITE, *(advantage(Score(100 * s), Side.WHITE) for s in (before, after)))

    assert loss(0, -2) > 0.15 > 0.02 > loss(12, 10)


def test_walking_into_mate_is_a_blunder_even_when_two_pawns_down():
    (report,) = analysed(
        '[FEN "r5k1/5ppp/8/8/8/8/3PPPPP/1R4K1 b - -"]\n1... Ra7 *', Limits(depth=3)
    )
    assert 1 < report.moves[0].lines[0].advantage.pawns < 4
    assert report.moves[0].judgement == "blunder"


def test_a_bad_game_is_reported_and_the_rest_are_done(alone):
    assert [bool(report.error) for report in alone] == [False, False, True, False]
    assert "game 3" in alone[2].error
    assert alone[2].pgn == "1. e5 *\n\n"
    assert alone[0].moves == alone[3].moves  # nothing carries over from game to game
    assert len({*alone, *pickle.loads(pickle.dumps(alone))}) == 4


@pytest.mark.parametrize(
    "make",
    [
        lambda: ThreadPoolExecutor(1),
        lambda: ThreadPoolExecutor(3),
        lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn")),
    ],
    ids=["thread", "threads", "processes"],
)
def test_results_do_not_depend_on_the_executor(alone, make):
    with make() as executor:
        assert list(analyse_games(SEVERAL, QUICK, net="parity", executor=executor)) == alone


def test_a_dask_cluster(alone):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
    )
    with cluster, distributed.Client(cluster) as client:
        executor = client.get_executor()
        assert list(analyse_games(SEVERAL, QUICK, net="parity", executor=executor)) == alone
        twice = [Position(), Position()]
        reports = analyse_positions(
            twice, Limits(depth=2), evaluator=lambda _: 7, executor=executor
        )
        assert [report.lines[0].advantage.pawns for report in reports] == [0.07, 0.07]


def test_no_more_is_read_than_the_window():
    counter = itertools.count()
    endless = ("1. e4 *" for _ in counter)
    with ThreadPoolExecutor(1) as executor:
        reports = analyse_games(endless, QUICK, evaluator="classical", executor=executor, window=3)
        assert [next(reports).number for _ in range(2)] == [1, 2]
        reports.close()
    assert next(counter) <= 5


def test_games_before_a_fault_in_the_source_are_finished():
    with ThreadPoolExecutor(1) as executor:
        lines = ["1. e4 *", "", "1. d4 *", "", b"bytes"]
        reports = analyse_games(lines, QUICK, evaluator="classical", executor=executor)
        assert [next(reports).number for _ in range(2)] == [1, 2]
        with pytest.raises(ValueError, match="not bytes"):
            next(reports)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: analyse_games([], Limits()), "needs a limit"),
        (lambda: analyse_games("1. e4\ne5", QUICK), "splitlines"),
        (lambda: analyse_games(None, QUICK), "not NoneType"),
        (lambda: analyse_games([], QUICK, executor=4), "Executor"),
        (lambda: analyse_games([], QUICK, window=0), "window"),
        (lambda: list(analyse_games("missing.pgn", QUICK, evaluator="classical")), "missing.pgn"),
        (lambda: analyse_positions(Position(), QUICK), "list or stream"),
        (
            lambda: list(analyse_positions(["x"], QUICK, evaluator="classical")),
            "a Position or a chess.Board is needed",
        ),
    ],
)
def test_bad_input_names_its_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


def review_of(name, nodes=2000):
    (report,) = analyse_games(SAVED / f"{name}.pgn", Limits(nodes=nodes))
    return report


@pytest.mark.skipif(not COMPILED, reason="too many nodes for the interpreter")
def test_seeing_the_mate_at_last_is_no_mistake():
    assert {move.judgement for move in review_of("lost-already", 16_000).moves} == {None}


def test_a_reason_does_not_deny_what_the_move_did():
    move = review_of("took-the-queen", 300).moves[0]
    assert move.judgement and "winning the queen" not in (move.reason or "")


def test_an_opening_is_named_by_position():
    assert review_of("transposed", 1).tags["Opening"].startswith("Grunfeld")


def test_kings_put_on_the_centre_squares_end_the_moves_and_are_kept():
    report = review_of("kings-to-the-centre", 1)
    assert (len(report.moves), report.error) == (12, None)
    assert "Kd4" in report.pgn and "Kd4" in report.notices[0]


def test_tags_in_a_comment_begin_no_game():
    assert len(review_of("tags-in-a-comment", 1).moves) == 4


def test_a_comment_of_unclosed_notes_is_kept():
    (report,) = analysed("1. e4 {" + "[%eval " * 100_000 + "} e5 *", Limits(depth=1))
    assert report.pgn.count("[%eval") == 100_002
