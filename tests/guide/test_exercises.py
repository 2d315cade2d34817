"""Each chapter's "Try it", done as it says, with the answers.

A test whose name begins `test_07_` is given chapter 7, and takes its commands from the page.
"""

import json
import random
import re
import shutil
import subprocess
import sys
from itertools import count, pairwise

import pytest
from chapters import CHAPTERS, GUIDE, Chapter, blocks
from references import PROJECT

from pawnstar import Position
from pawnstar.board.rays import subsets
from pawnstar.core.flags import COMPILED
from pawnstar.search.techniques import Techniques

pytestmark = pytest.mark.skipif(not COMPILED, reason="the depths suit the compiled build")


@pytest.fixture
def chapter(request, tmp_path):
    return Chapter(request.node.name.split("_")[1], tmp_path)


def tree(chapter, command, old="", new=""):
    return json.loads(chapter.run(f"{command} --json", old, new))


def kinds(node):
    """Of the reasons at this node and below."""
    return {reason["kind"] for reason in node["reasons"]}.union(*map(kinds, node["children"]))


def bench_nodes(output):
    return int(output.splitlines()[-1].split()[0])


def test_every_chapter_is_here():
    tested = {name.split("_")[1] for name in globals() if re.match(r"test_\d", name)}
    assert tested == {path.name[:2] for path in CHAPTERS}


def test_01_sparse_numbers_make_better_magics(chapter):
    chapter.says("Expect no magic the first time, and about ten the second")
    index = chapter.examples()["index"]
    cases = list(subsets(int(re.search(r"0x\w+", chapter.exercise)[0], 16)))
    draw = random.Random(1).getrandbits

    def magics(numbers):
        return sum(len({index(case, number) for case in cases}) == 64 for number in numbers)

    assert magics(draw(64) for _ in range(50_000)) == 0
    assert 5 <= magics(draw(64) & draw(64) & draw(64) for _ in range(50_000)) <= 20


def test_02_perft_leads_to_the_planted_bug(chapter):
    chapter.says("The right total is 2,812, and yours is more")
    (command,) = chapter.commands
    assert chapter.run(command).split()[-1] == "2812"
    test = "if not board.attackers(king, enemy, Bitboard(occupied)):"
    chapter.edit("pawnstar/movegen/pawns.py", test, "if True:")
    output = chapter.run(command)
    assert int(output.split()[-1]) > 2812

    position = Position(command.split('"')[1])
    for depth in 2, 1:
        counts = dict(re.findall(r"(?m)^(\w+): (\d+)", output))
        wrong = [move for move in counts if int(counts[move]) != position.play(move).perft(depth)]
        position = position.play(wrong[0])
        output = chapter.run(f'python -m pawnstar perft {depth} --fen "{position.fen()}"')
        if illegal := set(re.findall(r"(?m)^(\w+):", output)) - {*map(str, position.legal_moves())}:
            break
    assert [move[2:] for move in illegal] == [position.fen().split()[3]]  # en passant


def test_03_the_order_changes_only_the_count(chapter):
    loop = "in position.legal_moves():"
    variables = chapter.examples(loop, "in reversed(position.legal_moves()):")
    assert len(variables["visited"]) == 289  # and not 328
    assert variables["alphabeta"](variables["fork"], 3, -32_000, 32_000) == 400


def test_03_the_tree_has_scouts_and_cutoffs(chapter):
    assert {"scout", "cut"} <= kinds(tree(chapter, chapter.commands[0])["root"])


def test_04_only_quiescence_or_another_ply_sees_the_recapture(chapter):
    careful, careless = chapter.commands
    found = tree(chapter, careful)
    (capture,) = [node for node in found["root"]["children"] if node["san"] == "Qxd5"]
    assert (found["pv"][0], capture["children"][0]["san"]) == ("Qxa4", "cxd5")
    assert tree(chapter, careless)["pv"][0] == "Qxd5"
    assert tree(chapter, careless, "--depth 1", "--depth 2")["pv"][0] == "Qxa4"


@pytest.mark.parametrize(
    ("fen", "depth", "capture", "is_good"),
    [
        ("3r2k1/5ppp/8/8/p7/8/3N1PPP/R3K3 w", 2, "Rxa4", True),  # it fears Rxd2, but Kxd2
        ("3r2k1/3r1pp1/7p/3n4/8/7P/3R1PP1/3R2K1 w", 3, "Rxd5", False),  # Black takes last
    ],
)
def test_04_every_depth_can_be_fooled(chapter, fen, depth, capture, is_good):
    flags = f'--fen "{fen}" --depth {depth}'
    takes = [tree(chapter, f"{each} {flags}")["pv"][0] == capture for each in chapter.commands]
    assert takes == [is_good, not is_good]


def test_05_without_the_rook_only_one_exchange_changes(chapter):
    for last_rank, changing in ("3R2K1", "-100"), ("6K1", "-400"):
        output = chapter.run(chapter.commands[0], "3R2K1", last_rank)
        exchanges = dict(re.findall(r"(\wx\w\d) +([-+]\d+)", output))
        assert exchanges == {"Nxa5": "+100", "Qxd5": changing, "Qxa5": "-300", "Qxh6": "-800"}


def test_05_ordering_is_worth_more_at_depth(chapter):
    def worth(depth):
        ordered, unordered = (chapter.run(each, "3", depth) for each in chapter.commands[1:])
        return bench_nodes(unordered) / bench_nodes(ordered)

    assert 2 < worth("3") < worth("6") / 2


def test_06_the_table_slows_the_growth(chapter, capsys):
    chapter.says("about double the nodes with the table, and multiply them by five without")
    nodes = []
    for depth in 8, 10, 12:
        chapter.examples("depth=8", f"depth={depth}")
        nodes.append([int(line) for line in capsys.readouterr().out.split()])
    for before, after in pairwise(nodes):
        assert [round(after[0] / before[0]), round(after[1] / before[1])] == [2, 5]


def test_06_the_table_settles_some_nodes(chapter):
    chapter.run(chapter.commands[0])
    assert (chapter.folder / "tree.html").is_file()
    assert "table" in kinds(tree(chapter, chapter.commands[0], "--html tree.html")["root"])


def test_07_the_null_move_hides_a_mate_for_one_ply(chapter):
    passing, honest, _ = chapter.commands
    blind, mate = tree(chapter, passing), ["Ra6", "bxa6", "b7#"]
    assert blind["pv"][0] != "Ra6" and "null-move" in kinds(blind["root"])
    assert tree(chapter, honest)["pv"] == mate
    assert tree(chapter, passing, "--depth 3", "--depth 4")["pv"] == mate


def test_07_the_two_surprises(chapter):
    output = chapter.run(f"{chapter.commands[-1]} --time 300")
    times = dict(re.findall(r"(?m)^(\S+) .* (\d+\.\d\d) ", output))
    assert float(times["pvs"]) > 10 and float(times["extensions"]) < 1


@pytest.mark.parametrize(
    "moved",
    ["r4rk1/pp3ppp/3p1b2/4p3/4P3/8/PPP2PPP/RN3RK1", "rk3r2/pp3ppp/3p1b2/3Np3/4P3/8/PPP2PPP/R4RK1"],
)
def test_08_moving_one_man_changes_the_worth_of_others(chapter, moved):
    def worth_of_bystanders(command):
        return " ".join(re.findall(r"(?m)^[762] .*\n([-\d. ]+)", chapter.run(command))).split()

    (command,) = chapter.commands
    before = worth_of_bystanders(command)
    assert len(before) == 13
    assert worth_of_bystanders(f'{command} --fen "{moved} w"') != before


def test_09_only_one_thread_repeats_itself(chapter, capsys):
    (program,) = blocks(chapter.exercise, "python")
    nodes = {"1": set(), "2": set()}
    for _ in range(10):  # on a busy machine a helper may do nothing in time
        exec(program, {})
        for threads, _, searched, *_ in map(str.split, capsys.readouterr().out.splitlines()):
            nodes[threads].add(searched)
        if len(nodes["2"]) > 1:
            break
    assert (len(nodes["1"]), len(nodes["2"])) == (1, 2)


def test_10_the_bench_sees_what_perft_cannot(chapter):
    (command,), perft = chapter.commands, "python -m pawnstar perft 3"
    before, total = chapter.run(command), chapter.run(perft).split()[-1]
    line = "    add_piece_moves(moves, board, {}, king, pinned, allowed)\n"
    knights, bishops = line.format("KNIGHT"), line.format("BISHOP")
    chapter.edit("pawnstar/movegen/legal.py", knights + bishops, bishops + knights)
    assert chapter.run(perft).split()[-1] == total
    assert bench_nodes(chapter.run(command)) != bench_nodes(before)


def benches(chapter, old="", new=""):
    shutil.copytree(GUIDE, chapter.folder / "docs" / "guide", dirs_exist_ok=True)
    return [bench_nodes(chapter.run(each, old, new)) for each in chapter.commands]


def test_11_evidence_saves_nodes(chapter):
    chapter.says("over one and a half times")
    whole, blunt, none = benches(chapter)
    assert whole < blunt < none and none > 1.5 * whole


def test_11_the_limit_is_the_length_of_the_memory(chapter):
    def failures_needed(limit):
        story = chapter.examples("16_384", limit)["story"]
        return next(each for each in count() if story([2000] * 30 + [-2000] * each)[1] < 0)

    chapter.says("about thrice as many")
    assert round(failures_needed("65_536") / failures_needed("16_384")) == 3


def test_12_reductions_save_the_most(chapter):
    chapter.says("over ten times")
    nodes = benches(chapter)
    assert nodes == sorted(nodes) and nodes[-1] > 10 * nodes[0]


def test_13_extensions_cost_nodes_but_not_near_the_horizon(chapter):
    extended, plain = benches(chapter)
    assert extended > 1.1 * plain
    extended, plain = benches(chapter, "bench 9", "bench 3")
    assert extended == pytest.approx(plain, rel=0.1)


def test_14_a_rate_can_be_too_low_or_too_high(chapter):
    error = chapter.examples()["typical_error"]
    assert min(error(0.001), error(1)) > 1.3 * error(0.1)


def test_14_only_the_rule_knows_the_wrong_bishop(chapter):
    def pawns(old="", new=""):
        outputs = (chapter.run(each, old, new) for each in chapter.commands)
        return [float(re.search(r"[-+ ]\d+\.\d\d ", output)[0]) for output in outputs]

    chapter.says("over two pawns")
    knowing, guessing = pawns()
    assert abs(knowing) < 0.3 and guessing > 2
    assert min(pawns("K1B5", "KB6")) > 2


def test_15_steps_can_be_too_long_or_too_short(chapter):
    tuned = chapter.examples()["tuned"]
    assert max(tuned(10_000, 0.2), tuned(10_000, 0.002)) < 2 * tuned(10_000, 0.02)


@pytest.mark.skipif(
    "checks" in Techniques("modern").titles, reason="this checkout has followed the chapter"
)
def test_16_the_technique_moves_the_bench_and_keeps_the_checks(chapter):
    command = "python -m pawnstar bench 5 --search modern"
    assert f"{command}\n{command} --without checks" in chapter.lesson
    command = f"PAWNSTAR_EVALFILE=parity {command}"  # the copy that is edited has no net
    before = bench_nodes(chapter.run(command))
    chapter.apply_diffs()
    assert bench_nodes(chapter.run(command)) != before
    assert bench_nodes(chapter.run(f"{command} --without checks")) == before

    mypy = [sys.executable, "-m", "mypy", "--config-file", PROJECT / "pyproject.toml"]
    subprocess.run([*mypy, "pawnstar/search/modern/negamax.py"], cwd=chapter.folder, check=True)


def test_17_a_low_rate_does_not_arrive(chapter):
    chapter.says("the queen is worth under five")
    assert 0 < chapter.examples()["learnt"](1000, 0.001)[-1] < 5
