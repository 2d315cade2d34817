"""Watching changes nothing, and what is said of the search is what it did."""

from collections import Counter
from dataclasses import replace

import pytest

from pawnstar import Engine, Limits, Position
from pawnstar.core.flags import COMPILED, COUNTING
from pawnstar.explain.lines import parse_line
from pawnstar.explain.recording import Recorder
from pawnstar.explain.tree import branch_of, watch
from pawnstar.search.original.original_node import LAST_PLY
from pawnstar.search.original.watching import WatchedSearch
from pawnstar.search.techniques import LOSSY
from pawnstar.thinking.clock import Signals
from pawnstar.thinking.player import Player
from pawnstar.thinking.searcher import Searcher

FORK = "r3k3/8/8/3N4/8/8/7P/4K3 w"
PINS = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"
RACE = "8/1P3k2/8/8/3p4/5K2/4P1p1/8 w - -"
MATE_IN_TWO = "7k/8/5K2/8/8/8/8/1R6 w"
NO_LIMIT = 10**9


def walk(branch, ply=0):
    yield branch, ply
    for child in branch.children:
        yield from walk(child, ply + 1)


def texts(branch):
    return [reason.text for each, _ in walk(branch) for reason in each.reasons]


def think(searcher, position, depth):
    player = Player(searcher)
    player.search = "original"
    result = player.think(position, Limits(depth=depth), Signals())
    return replace(result, time=0), searcher.original().counters.by_name()


@pytest.mark.parametrize(("plies", "limit"), [(0, NO_LIMIT), (2, NO_LIMIT), (LAST_PLY, 300)])
@pytest.mark.parametrize("depth", [2, 9 if COMPILED else 4])
def test_a_watched_search_is_the_unwatched_one(parity_weights, depth, plies, limit):
    position = Position(PINS)
    watched = Searcher(parity_weights, 1, original_type=WatchedSearch)
    recorder = Recorder(watched.original(), [], plies, limit)
    assert think(watched, position, depth) == think(Searcher(parity_weights, 1), position, depth)
    assert recorder.root.searches >= len(position.legal_moves())


@pytest.mark.parametrize("without", [(), ("null-move", "lmr"), LOSSY])
def test_the_tree_reports_what_the_library_finds(without):
    position = Position(FORK)
    tree = watch(position, 4, "classical", without)
    with Engine(evaluator="classical", without=without) as engine:
        result = engine.search(position, Limits(depth=4))
    assert (tree.nodes, tree.score) == (result.nodes, result.score.value)
    assert position.play(*tree.pv) == position.play(*result.pv)
    assert tree.root.nodes == sum(child.nodes for child in tree.root.children)


class CountingRecorder(Recorder):
    """Leaves the counters holding the last iteration alone, as the tree does."""

    def begin_iteration(self, depth, alpha):
        super().begin_iteration(depth, alpha)
        self.search.counters.clear()


@pytest.mark.skipif(not COUNTING, reason="this build has no counters to compare with")
def test_there_is_a_reason_for_everything_that_the_search_counted():
    """The reasons never look at the counters, so these are two independent accounts."""
    said, counted = Counter(), Counter()
    for fen, depth in ((PINS, 6), (RACE, 6), (MATE_IN_TWO, 4)):
        position, searcher = Position(fen), Searcher("classical", 1, original_type=WatchedSearch)
        recorder = CountingRecorder(searcher.original(), [], LAST_PLY, NO_LIMIT)
        counted.update(think(searcher, position, depth)[1])
        said.update(texts(branch_of(recorder.root, None, position, 0, searcher.original().using)))
    for words, names in {
        "cut: ": ["beta cutoffs", "table move beta cutoffs", "quiescent beta cutoffs"],
        "answered by the table: at least": ["table hit cut node cutoffs"],
        "answered by the table: at most": ["table hit all node cutoffs"],
        "pruned by reverse futility": ["reverse futility prunes"],
        "a null move": ["null move attempts"],
        "a pass did not reach beta": ["null move fails"],
        "in the order is rarely the best": ["late move reduction 1"],
        "reduced by 2 plies: move": ["late move reduction 2", "-late move reduction 3"],
        "searched again at full depth": ["late move reduction fails"],
        "it is not in the table": ["internal iterative reductions"],
        "scouted": ["pvs attempts"],
        "searched again with the full window": ["pvs fails"],
        "a promotion costs no depth": ["promotion extensions"],
        "an en-passant capture costs no depth": ["ep capture extensions"],
        "extended by 1 ply: the table": ["table hit pv node"],
        "the evaluation already reaches beta": ["quiescent eval beta cutoffs"],
        "as losing material": ["quiescent see prunes"],
        "so no standing pat": ["quiescent checks"],
        "pruned by null move": ["null move attempts", "-null move fails"],
        "the game is over: checkmate": ["checkmates"],
        " is in check": ["check extensions", "-checkmates"],  # a mate has no depth to speak of
    }.items():
        expected = sum(-counted[name[1:]] if name[0] == "-" else counted[name] for name in names)
        assert sum(times for text, times in said.items() if words in text) == expected > 0, words
    late = [(int(text.split()[1]), times) for text, times in said.items() if "late quiet" in text]
    assert sum(moves * times for moves, times in late) == counted["late move prunes"] > 0


def test_the_figures_of_a_whole_tree_agree_with_each_other():
    tree = watch(Position(RACE), 4, "classical", plies=LAST_PLY)
    assert not tree.notes
    for branch, ply in walk(tree.root):
        assert branch.reasons
        assert not branch.hidden
        assert branch.nodes - sum(child.nodes for child in branch.children) in (0, min(ply, 1))
        for child in branch.children:
            assert branch.alpha <= -child.beta < -child.alpha <= branch.beta
        if branch.reasons[-1].kind == "cut":
            last = branch.children[-1]
            assert -last.score == branch.score >= branch.beta
            assert f"cut: {last.san} " in branch.reasons[-1].text


def test_a_node_is_told_of_alike_whether_or_not_its_children_are_shown():
    shallow, deep = (watch(Position(PINS), 4, "classical", plies=plies).root for plies in (1, 3))
    assert shallow.children == [
        replace(child, children=[], hidden=len(child.children)) for child in deep.children
    ]


def test_a_tree_over_the_limit_loses_whole_plies_and_says_so():
    tree = watch(Position(PINS), 4, "classical", plies=LAST_PLY, limit=200)
    plies = [ply for _, ply in walk(tree.root)]
    assert len(plies) - 1 <= 200
    assert f"ends at ply {max(plies)}" in tree.notes[0]
    assert tree.root == watch(Position(PINS), 4, "classical", plies=max(plies)).root
    one_more = watch(Position(PINS), 4, "classical", plies=max(plies) + 1)
    assert len(list(walk(one_more.root))) - 1 > 200


def test_a_line_is_followed_and_the_plies_count_from_its_end():
    position = Position(FORK)
    whole = watch(position, 3, "classical", plies=3).root
    followed = watch(position, 3, "classical", line=parse_line(position, "Nc7+ Kd7")).root
    (check,) = followed.children
    assert check.children == [each for each in whole.children[0].children if each.san == "Kd7"]
    assert check.hidden == len(whole.children[0].children) - 1


def test_a_line_that_the_search_left_says_where():
    position = Position(FORK)
    tree = watch(position, 3, "classical", line=parse_line(position, "h4 Kd7 h5"))
    assert "never came to 1... Kd7" in tree.notes[0]
    assert tree.root.children[0].reasons[-1].kind == "futility"


@pytest.mark.parametrize(
    "text", ["e4 e5 Nf3", "1. e4 e5 2. Nf3", "1.e4 1...e5 2.Nf3", "e2e4,e7e5,g1f3", " e4\te5 nf3! "]
)
def test_a_line_is_read_as_people_write_it(text):
    assert parse_line(Position(), text) == parse_line(Position(), "e2e4 e7e5 g1f3")


def test_a_line_may_go_through_a_pass():
    position = Position(PINS)
    tree = watch(position, 5, "classical", plies=2)
    first = next(each for each in tree.root.children if "pass" in [c.san for c in each.children])
    line = parse_line(position, f"{first.san} pass")
    followed = watch(position, 5, "classical", line=line, plies=0).root
    passed = followed.children[0].children[0]
    assert (passed.label, passed.move, passed.reasons[0].kind) == ("1... pass", "0000", "pass")
    assert passed.fen.split()[:2] == [first.fen.split()[0], "w"]


@pytest.mark.parametrize(
    ("fen", "depth", "without", "words"),
    [
        ("7k/8/8/6Q1/8/8/8/K7 w", 2, LOSSY, "the game is over: stalemate"),
        ("7k/8/8/8/8/8/r7/KN6 w", 1, (), "the game is over: insufficient material"),
        ("7k/8/8/8/8/8/R7/K7 w - - 99 80", 1, (), "the game is over: fifty-move rule"),
        (FORK, 1, ("quiescence",), "quiescence is off"),
    ],
)
def test_the_rarer_ways_for_a_node_to_end(fen, depth, without, words):
    tree = watch(Position(fen), depth, "classical", without, plies=3)
    assert any(words in text for text in texts(tree.root))


def test_a_search_that_a_mate_ends_early_says_so():
    tree = watch(Position(MATE_IN_TWO), 9, "classical")
    assert tree.depth == 4
    assert "ended at depth 4" in tree.notes[0]


def test_with_the_gambles_off_no_reason_speaks_of_one():
    tree = watch(Position(RACE), 3, "classical", (*LOSSY, "pvs"), plies=3)
    kinds = {reason.kind for branch, _ in walk(tree.root) for reason in branch.reasons}
    assert kinds == {"cut", "exact", "fail-low", "horizon"}
