import hashlib
import random

import numpy as np
import pytest
import references

from pawnstar import Side
from pawnstar.board.board import Board
from pawnstar.evaluation.neural import NeuralEvaluator
from pawnstar.movegen.legal import legal_moves
from pawnstar.nnue import kernels, numpy_kernels
from pawnstar.nnue.accumulator import Accumulator
from pawnstar.nnue.formats import psn1_bytes
from pawnstar.nnue.network import Network
from pawnstar.notation.fen import format_fen, parse_fen


def test_the_parity_net_is_the_published_one(parity_weights):
    digest = hashlib.sha256(psn1_bytes(parity_weights)).hexdigest()
    assert digest == "9470621a127aabc7296e58303ee2b5b19d233082bb46fb4c136d736ad457f4ac"


def test_scores_are_the_originals(parity_weights):
    evaluator = NeuralEvaluator(parity_weights)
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
    accumulators = {side: Accumulator(network, side) for side in Side}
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
                expected = Accumulator(network, side).sums(alone)
                assert list(accumulator.sums(line[-1])) == list(expected)


@pytest.mark.parametrize(
    ("name", "rows"),
    [("copy_row", 2), ("add_row", 2), ("remove_row", 2), ("apply_move", 4), ("apply_capture", 5)],
)
def test_each_update_kernel_equals_its_twin(name, rows):
    values = np.random.default_rng(1).integers(-32768, 32768, (rows, 1024), dtype=np.int16)
    results = []
    for module in (kernels, numpy_kernels):
        arguments = [module.new_row(memoryview(row)) for row in values]
        getattr(module, name)(*arguments)
        results.append(list(arguments[0]))
    assert results[0] == results[1] != list(values[0])


def test_the_forward_kernel_equals_its_twin():
    generator = np.random.default_rng(1)
    values = np.concatenate([np.arange(-300, 722), [-32768, 32767]]).astype(np.int16)
    weights = generator.integers(-127, 128, 1024, dtype=np.int16)
    loop, twin = (
        module.activated_sum(*(module.new_row(memoryview(row)) for row in (values, weights)))
        for module in (kernels, numpy_kernels)
    )
    assert loop == twin != 0
