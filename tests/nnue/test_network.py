import hashlib
import random
import subprocess
import sys

import numpy as np
import pytest
import references

from pawnstar import Side
from pawnstar.board.board import Board
from pawnstar.core.flags import COMPILED
from pawnstar.evaluation.original_net import OriginalNetEvaluator
from pawnstar.movegen.legal import legal_moves
from pawnstar.nnue.original import kernels, numpy_kernels, rows
from pawnstar.nnue.original.accumulator import AccumulatorStack
from pawnstar.nnue.original.formats import psn1_bytes
from pawnstar.nnue.original.network import Network
from pawnstar.notation.fen import format_fen, parse_fen
from pawnstar.system.machine import CACHE_LINE


def test_the_parity_net_is_the_published_one(parity_weights):
    digest = hashlib.sha256(psn1_bytes(parity_weights)).hexdigest()
    assert digest == "9470621a127aabc7296e58303ee2b5b19d233082bb46fb4c136d736ad457f4ac"


def test_scores_are_the_originals(parity_weights):
    evaluator = OriginalNetEvaluator(parity_weights)
    for row in references.positions():
        board, _ = parse_fen(row["fen"])
        found = evaluator.score(board), evaluator.exact_score(board)
        assert found == (int(row["fast"]), int(row["exact"])), row["fen"]


@pytest.mark.parametrize(
    "fen",
    [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -",
        "8/2p1p1p1/8/1P1P1P2/2k1p1p1/8/3P1P1P/5K2 w - -",
        "1r4kr/pppp4/8/8/8/8/PPPP4/1R4KR w HBhb -",  # castling in which the king stays put
    ],
)
def test_lazy_updates_equal_a_refresh_from_nothing(parity_weights, fen):
    generator, network = random.Random(1), Network(parity_weights)
    accumulators = {side: AccumulatorStack(network, side) for side in Side}
    line = [parse_fen(fen, chess960=True)[0]]
    for _ in range(400):
        # Wander up and down a tree as a search does, evaluating only now and then.
        while len(line) > 1 and (generator.random() < 0.4 or not legal_moves(line[-1])):
            line.pop()
        child = Board()
        child.ply = len(line)
        if generator.random() < 0.1 and not line[-1].checkers:
            child.pass_turn(line[-1])
        else:
            child.play(line[-1], generator.choice(legal_moves(line[-1])))
        line = [*line, child] if len(line) < 40 else line[:1]
        if generator.random() < 0.3:
            alone, _ = parse_fen(format_fen(line[-1], 1), chess960=True)
            for side, accumulator in accumulators.items():
                expected = AccumulatorStack(network, side).up_to_date(alone)
                found = accumulator.up_to_date(line[-1])
                assert (list(found.sums), found.output) == (list(expected.sums), expected.output)


@pytest.mark.parametrize(
    ("name", "count"),
    [("add_row", 2), ("remove_row", 2), ("copy_row", 3), ("apply_move", 5), ("apply_capture", 6)],
)
@pytest.mark.parametrize("limit", [300, 32768])  # around the clamp, and wrapping
def test_each_kernel_equals_its_twin(name, count, limit):
    values = np.random.default_rng(1).integers(-limit, limit, (count, 1024), dtype=np.int16)
    values[-1] %= 128  # output weights have eight bits
    results = []
    for layout, module in ((rows, kernels), (numpy_kernels, numpy_kernels)):
        arguments = [layout.new_row(memoryview(row)) for row in values]
        output = getattr(module, name)(*arguments)
        results.append((layout.values_of(arguments[0]), output))
    assert results[0] == results[1]
    assert results[0][0] != list(values[0])


@pytest.mark.skipif(not COMPILED or sys.platform != "linux", reason="tuned for glibc's allocator")
def test_nearly_every_row_begins_on_a_cache_line():
    # In a new process, as when the engine starts: other tests leave the heap full of holes.
    program = """
from pawnstar.system.machine import address_of
from pawnstar.nnue.original.network import Network
from pawnstar.nnue.original.parity import parity_weights
print(*map(address_of, Network(parity_weights()).rows))"""
    addresses = subprocess.check_output([sys.executable, "-c", program]).split()
    aligned = [(int(address) + 2 * rows.START) % CACHE_LINE == 0 for address in addresses]
    assert sum(aligned) > 0.95 * len(aligned)
