"""Watching changes nothing, and what is said of the search is what it did."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from searches import exact_and_lossy, new_player

from pawnstar import Engine, Limits, Position
from pawnstar.core.flags import COMPILED, COUNTING
from pawnstar.explain.lines import parse_line
from pawnstar.explain.modern_narrator import ModernNarrator
from pawnstar.explain.original_narrator import OriginalNarrator
from pawnstar.explain.recorder import Recorder
from pawnstar.explain.tree import branch_of
from pawnstar.explain.tree import watch as watch_choice
from pawnstar.position import pack
from pawnstar.search.choice import SearchChoice
from pawnstar.search.modern.constants import CONSTANTS
from pawnstar.search.original.original_node import LAST_PLY
from pawnstar.thinking.clock import Signals

LOSSY = exact_and_lossy("original")[1]
NARRATORS = {"original": OriginalNarrator, "modern": ModernNarrator}
both = pytest.mark.parametrize("search", NARRATORS)
WILD = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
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


def watch(position, depth, evaluator, without=(), search="original", **keywords):
    return watch_choice(position, depth, SearchChoice(search, evaluator, without), **keywords)


def think(player, position, depth):
    info = player.think(position, Limits(depth=depth), Signals())
    return replace(info, time=0), player.pool.search.counts()


@both
@pytest.mark.parametrize(("plies", "limit"), [(0, NO_LIMIT), (2, NO_LIMIT), (LAST_PLY, 300)])
@pytest.mark.parametrize("depth", [2, 9 if COMPILED else 4])
def test_a_watched_search_is_the_unwatched_one(parity_weights, search, depth, plies, limit):
    position = Position(PINS)
    watched, plain = (new_player(search, parity_weights) for _ in range(2))
    recorder = Recorder(NARRATORS[search](watched.pool.search), [()], plies, 0, limit)
    assert think(watched, position, depth) == think(plain, position, depth)
    assert recorder.root.searches >= len(position.legal_moves())


@both
@pytest.mark.parametrize("without", [(), ("null-move", "lmr"), LOSSY])
def test_the_tree_reports_what_the_library_finds(search, without):
    position = Position(FORK)
    tree = watch(position, 4, "classical", without, search)
    with Engine(evaluator="classical", without=without, search=search) as engine:
        result = engine.search(position, Limits(depth=4))
    assert (tree.nodes, tree.score) == (result.nodes, result.score.value)
    assert position.play(*tree.pv) == position.play(*result.pv)
    assert tree.root.nodes == sum(child.nodes for child in tree.root.children)


class CountingRecorder(Recorder):
    """Leaves the counters holding the last iteration alone, as the tree does."""

    def begin_iteration(self, depth):
        super().begin_iteration(depth)
        self.search.clear_counts()


@pytest.mark.skipif(not COUNTING, reason="this build has no counters to compare with")
def test_there_is_a_reason_for_everything_that_the_search_counted():
    """The reasons never look at the counters, so these are two independent accounts."""
    said, counted = Counter(), Counter()
    for fen, depth in ((PINS, 6), (RACE, 6), (MATE_IN_TWO, 4)):
        position, player = Position(fen), new_player("original")
        narrator = OriginalNarrator(player.pool.search)
        recorder = CountingRecorder(narrator, [()], LAST_PLY, 0, NO_LIMIT)
        counted.update(think(player, position, depth)[1])
        said.update(texts(branch_of(recorder.root, None, position, 100)))
    for words, names in {
        "cut: ": ["beta cutoffs", "table move beta cutoffs", "quiescent beta cutoffs"],
        "table cutoff: at least": ["table hit cut node cutoffs"],
        "table cutoff: at most": ["table hit all node cutoffs"],
        "reverse futility pruning": ["reverse futility prunes"],
        "a null move": ["null move attempts"],
        "a pass gets only": ["null move fails"],
        "in the order is rarely the best": ["late move reduction 1"],
        "reduction by 2 plies: move": ["late move reduction 2", "-late move reduction 3"],
        "did too well when reduced": ["late move reduction fails"],
        "the table has no move for it": ["internal iterative reductions"],
        "scouted": ["pvs attempts"],
        "searched again with the full window": ["pvs fails"],
        "a promotion costs no depth": ["promotion extensions"],
        "an en-passant capture costs no depth": ["ep capture extensions"],
        "extended by 1 ply: the table": ["table hit pv node"],
        "it already reaches beta": ["quiescent eval beta cutoffs"],
        "as losing material": ["quiescent see prunes"],
        "so no standing pat": ["quiescent checks"],
        "null move pruning": ["null move attempts", "-null move fails"],
        "the game is over: checkmate": ["checkmates"],
        " is in check": ["check extensions"],
    }.items():
        expected = sum(-counted[name[1:]] if name[0] == "-" else counted[name] for name in names)
        assert sum(times for text, times in said.items() if words in text) == expected > 0, words
    late = [
        (int(found[1]), said[text]) for text in said if (found := re.search(r"(\d+) late", text))
    ]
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


@both
def test_a_node_is_told_of_alike_whether_or_not_its_children_are_shown(search):
    shallow, deep = (
        watch(Position(PINS), 4, "classical", (), search, plies=plies).root for plies in (1, 3)
    )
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
        (FORK, 1, ("quiescence",), "evaluated as it stands"),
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


@pytest.mark.skipif(not COMPILED, reason="too many nodes for the interpreter")
@pytest.mark.parametrize("technique", ModernNarrator.EVENTS)
def test_each_of_the_modern_techniques_is_found_unless_it_is_off(technique, monkeypatch):
    def found(*without):
        fen = "6k1/5pp1/7p/8/8/1q5P/5PP1/3Q2K1 b" if technique == "repetition" else WILD
        return watch(Position(fen), 14, "classical", without, "modern", find=technique, plies=0)

    # A new engine's histories are too faint for the usual threshold.
    monkeypatch.setattr(CONSTANTS, "history_pruning_per_ply", 1000)
    tree = found()
    fired = [each for branch, _ in walk(tree.root) for each in branch.reasons]
    assert tree.found or technique == "aspiration"
    assert any(each.technique == technique for each in fired) == bool(tree.found)
    assert found(technique).found == []


def test_the_modern_tree_adds_up():
    tree = watch(Position(RACE), 6, "classical", (), "modern", plies=LAST_PLY)
    for branch, _ in walk(tree.root):
        assert branch.reasons and not branch.hidden
        assert branch.nodes - sum(child.nodes for child in branch.children) in (0, 1)


def test_the_parts_of_a_reduction_add_up_to_it():
    tree = watch(Position(PINS), 7, "classical", (), "modern", plies=LAST_PLY)
    found = [
        re.match(r"late move reduction by (\d+) pl\w+: (.*)", text) for text in texts(tree.root)
    ]
    for plies, parts in (each.groups() for each in found if each):
        assert sum(map(float, re.findall(r"[-+]\d+\.\d\d", parts))) > int(plies) - 0.06
    assert any(found)


def test_why_not_gives_the_refutation_and_the_depth():
    position = Position("6k1/p4pp1/2p4p/3r4/n7/7P/5PP1/3Q2K1 w")
    bad, good = (
        watch(position, 5, "classical", (), "modern", why=pack(position, move)).why
        for move in ("Qxd5", "Qxa4")
    )
    assert bad.line.startswith("1. Qxd5 cxd5") and "refutation" in bad.text[0]
    assert (bad.is_best, bad.depth, good.is_best, good.depth) == (False, 1, True, 1)


@both
def test_an_error_in_a_note_is_not_lost(search, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(NARRATORS[search], "on_quiescence", interrupt)
    with pytest.raises(KeyboardInterrupt):
        watch(Position(FORK), 1, "classical", (), search)
