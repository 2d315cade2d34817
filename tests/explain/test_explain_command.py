import json
import re
import shlex
from pathlib import Path

import pytest
from searches import new_player

from pawnstar import Engine, Limits, Position
from pawnstar.cli import main
from pawnstar.core.piece import WHITE
from pawnstar.core.score import MAX_PLY
from pawnstar.core.square import Square
from pawnstar.evaluation.choice import make_evaluator
from pawnstar.explain import order
from pawnstar.explain.lines import parse_line
from pawnstar.explain.savings import measure
from pawnstar.explain.worth import worth_of_men
from pawnstar.position import board_of
from pawnstar.search.techniques import Techniques
from pawnstar.thinking import clock

NAMES = list(Techniques("modern").titles)
FORK = "r3k3/8/8/3N4/8/8/7P/4K3 w"
PINNED = "4k3/8/2p5/1p1r4/1b6/8/3N4/3QK2R w K"
MATED = "R5k1/5ppp/8/8/8/8/8/6K1 b"
MANUAL = (Path(__file__).parents[2] / "docs" / "explain.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```console\n\$ pawnstar explain (.*?)\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture
def explain(capfd, monkeypatch, tmp_path):
    """Runs the command with the classical evaluator. Gives its output, or else its errors."""
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run(subject, *words, status=0):
        try:
            found = main(["explain", subject, "--eval", "classical", "--ascii", *words])
        except SystemExit as stop:
            found = stop.code
        output, errors = capfd.readouterr()
        assert found == status, errors
        return errors if status else output

    return run


def test_the_text_has_a_row_and_the_reasons_for_each_node_of_the_json(explain):
    words = ("search", "--fen", FORK, "--depth", "3", "--plies", "2")
    text, tree = explain(*words), json.loads(explain(*words, "--json"))
    assert text.isascii()
    assert tree["pv"][0] == "Nc7+"
    lines = iter(text.splitlines()[5:])

    def check(node):
        row = next(lines)
        figures = rf"{re.escape(node['label'])} +{node['depth']} +\(.*\) .* {node['nodes']}\b"
        assert re.search(figures, row)
        assert (">=" in row) == (node["score"] >= node["beta"])
        for reason in node["reasons"]:
            assert next(lines).endswith(reason["text"])
        for child in node["children"]:
            assert Position(node["fen"]).play(child["move"]).fen() == child["fen"]
            check(child)

    check(tree["root"])
    assert not list(lines)


def test_the_horizon_effect_comes_with_quiescence_switched_off(explain):
    words = ("search", "--fen", "6k1/p4pp1/2p4p/3r4/n7/7P/5PP1/3Q2K1 w", "--depth", "1", "--json")
    assert json.loads(explain(*words))["pv"][0] == "Qxa4"
    assert json.loads(explain(*words, "--without", "Quiescence"))["pv"][0] == "Qxd5"


def test_a_page_replaces_a_file_only_once_it_is_ready(explain, tmp_path):
    path = tmp_path / "tree.html"
    path.write_text("mine")
    assert "left alone" in explain("search", "--html", "tree.html", status=1)
    assert path.read_text() == "mine"
    path.write_text(old := explain("search", "--depth", "2", "--html", "-"), encoding="utf-8")
    explain("search", "--fen", MATED, "--html", "tree.html", status=1)
    assert path.read_text(encoding="utf-8") == old
    assert "Wrote tree.html" in explain("search", "--depth", "1", "--html", "tree.html")
    assert path.read_text(encoding="utf-8") == explain("search", "--depth", "1", "--html", "-")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["search", "--line", "e4 e4"], 1, "move 2 of the line: e4 is illegal"),
        (["search", "--line", "e4 f5 Qh5+ pass"], 1, "a side in check cannot pass"),
        (["moves", "--line", "Nf3 Nf6 Ng1 Ng8 " * 33], 1, f"limit of {MAX_PLY} plies"),
        (["search", "--fen", MATED], 1, "nothing to search: White wins by checkmate"),
        (["techniques", "--fen", MATED], 1, "nothing to search"),
        (["eval", "--fen", "8/8 w"], 1, "a FEN has 8 ranks"),
        (["search", "--without", "null move"], 1, "choose from " + ", ".join(NAMES)),
        (["search", "--search", "original", "--without", "singular"], 1, "is the modern search's"),
        (["search", "--why", "e5"], 1, "e5 is illegal"),
        (["search", "--find", "luck"], 1, "choose from"),
        (["moves", "--without", "tt"], 1, "no technique is called 'tt'"),
        (["search", "--depth", "63", "--html", "no/such.html"], 1, "there is no such folder"),
        (["search", "--depth", "63", "--html", "."], 1, "cannot write"),
        (["search", "--json", "--html", "a.html"], 2, "not allowed with"),
        (["search", "--depth", "0"], 2, "from 1 to 63"),
        (["techniques", "--depth", "63", "--time", "0"], 1, "lower --depth or raise --time"),
    ],
)
def test_bad_input_is_named(explain, words, status, message):
    assert message in explain(*words, status=status)


@pytest.mark.parametrize("side", "wb")
def test_a_man_is_worth_what_its_side_loses_without_it(parity_weights, side):
    worth = worth_of_men(make_evaluator(parity_weights), Position(f"{FORK[:-1]}{side}"))
    assert set(worth) == {Square.A8, Square.D5, Square.H2}
    score = make_evaluator(parity_weights).score
    whole, no_rook, no_knight = (
        score(board_of(Position(f"{men} {side}"))) * (1 if side == "w" else -1)
        for men in (FORK[:-2], "4k3/8/8/3N4/8/8/7P/4K3", "r3k3/8/8/8/8/8/7P/4K3")
    )
    assert (worth[Square.A8], worth[Square.D5]) == (no_rook - whole, whole - no_knight)


def test_eval_sets_each_worth_under_its_man_beside_the_terms(explain, tmp_path):
    (tmp_path / "mine.py").write_text(
        "def evaluate(position):\n"
        "    return sum(100 * piece * (1 if side is position.side_to_move else -1)\n"
        "               for _, side, piece in position.pieces())\n"
    )
    lines = explain("eval", "--fen", FORK, "--eval", "mine.py").splitlines()
    assert "-1.00 pawns" in lines[0]
    for man, worth in (("r", "4.0"), ("N", "2.0"), ("P", "1.0")):
        row = next(number for number, line in enumerate(lines) if f"  {man}  " in line)
        assert lines[row + 1].index(worth) == lines[row].index(f" {man} ")
    with Engine(evaluator="classical", hash_megabytes=1) as engine:
        total = engine.evaluate(Position(FORK)).value
    assert any(re.search(rf"total +{total / 100:.2f}", line) for line in lines)


def test_moves_gives_every_move_with_its_exchange_and_the_bitboards(explain):
    text = explain("moves", "--fen", PINNED, "--depth", "0")
    rows = re.findall(r"^ *\d+ (\S+) +([-+]?\d+)  (\S+ \S+)", text, re.MULTILINE)
    position = Position(PINNED)
    assert sorted(row[0] for row in rows) == sorted(map(position.san, position.legal_moves()))
    assert ("Qa4", "-900") in [row[:2] for row in rows]
    pinned, checkers, _, _ = text.splitlines()[-1].split()
    assert (int(pinned, 16), int(checkers, 16)) == (1 << Square.D2, 0)
    assert "it is checkmate" in explain("moves", "--fen", MATED)


@pytest.mark.parametrize(
    ("search", "first", "last"), [("original", "winning", "losing"), ("modern", "good", "bad")]
)
def test_captures_come_first_or_last_by_their_exchange(explain, search, first, last):
    fen = "6k1/p4pp1/2p4p/3r4/n7/7P/5PP1/3Q2K1 w"
    text = explain("moves", "--fen", fen, "--depth", "0", "--search", search)
    rows = re.findall(r"^ *\d+ (\S+) +([-+]?\d+)  (\S+ \S+)", text, re.MULTILINE)
    assert rows[0] == ("Qxa4", "+300", f"{first} capture")
    assert rows[-1] == ("Qxd5", "-400", f"{last} capture")


@pytest.mark.parametrize("search", ["original", "modern"])
def test_the_order_shows_what_a_search_has_learned(search):
    first = order.choices(new_player(search), Position(FORK), 4, [])[0]
    assert ([first.move], first.order) == (parse_line(Position(FORK), "Nc7+"), "table move")
    found = order.choices(new_player(search), Position(), 4, parse_line(Position(), "e4"))
    learned = {"history", "killer"} if search == "original" else {"history"}
    assert learned <= {each.order.split()[0] for each in found}


@pytest.mark.parametrize(
    ("fen", "words"), [(MATED, "checkmate"), ("7k/5Q2/8/8/8/8/8/K7 b", "stalemate")]
)
def test_eval_knows_when_the_game_is_over(explain, fen, words):
    assert words in explain("eval", "--fen", fen).splitlines()[0]


def test_eval_marks_the_man_that_matters_most(explain):
    text = explain("eval", "--fen", FORK)
    assert "Black's rook on a8 matters most" in text and text.count("*") == 1


def test_the_attacks_of_the_start():
    assert order.attacked_by(board_of(Position()), WHITE) == 0xFFFF7E


def test_techniques_counts_the_nodes_of_real_searches(explain):
    text = explain("techniques", "--fen", FORK, "--depth", "4", "--time", "900", "--without", "iir")
    rows = dict(re.findall(r"^(\S+) .* ([\d,]+) +[\d.]+ +\d/1$", text, re.MULTILINE))
    assert list(rows) == ["nothing", *(name for name in NAMES if name != "iir")]
    for name, without in (("nothing", ["iir"]), ("lmp", ["iir", "lmp"])):
        with Engine(evaluator="classical", without=without) as engine:
            assert rows[name] == f"{engine.search(Position(FORK), Limits(depth=4)).nodes:,}"
    assert rows["lmp"] != rows["nothing"]


def test_a_position_that_runs_out_of_time_is_left_out_whole(monkeypatch):
    statuses = []
    monkeypatch.setattr(clock.Clock, "is_out_of_time", lambda self: len(statuses) > len(NAMES) + 3)
    (trials,) = measure(new_player().pool, [Position(FORK)] * 3, 2, 60, statuses.append)
    assert len(trials) == len(NAMES) + 1


@pytest.mark.parametrize(
    ("words", "shown"), EXAMPLES, ids=[each[0].split()[0] for each in EXAMPLES]
)
def test_the_manual_shows_what_is_printed(explain, words, shown):
    """A line of three dots stands for any lines."""
    in_ascii = shown.translate(str.maketrans("├└│", "+`|")).replace(" ≥", ">=")
    parts = re.split(r"(?m)^\.\.\.\n", in_ascii)
    printed = re.sub(r" +\n", "\n", explain(*shlex.split(words)))
    assert re.fullmatch("(?s:.*)".join(map(re.escape, parts)), printed), printed
