"""The trainer's pieces, each against a plain statement of what it should do."""

import random
from pathlib import Path

import chess
import pytest

pytest.importorskip("numba", reason="the trainer needs Numba, from the optional group `train`")

import numpy as np
from nets import random_net
from training_boards import boards_and_turns, boards_of

from pawnstar.evaluation.modern_net import ModernNetEvaluator
from pawnstar.lab.train.data import settling
from pawnstar.lab.train.dataset import Dataset
from pawnstar.lab.train.loss import loss_and_slopes
from pawnstar.lab.train.modern import model as modern
from pawnstar.lab.train.modern.features import batch_of
from pawnstar.lab.train.original import model
from pawnstar.lab.train.records import BLACK, NOWHERE, RECORD, WHITE, boards_in, records_of, to_fen
from pawnstar.nnue.modern.architecture import INPUTS, SCORE_SCALE
from pawnstar.notation.fen import parse_men

# Castling both ways, en passant and promotions are all near at hand.
BUSY = "r3k2r/1P2p1p1/8/3P1P2/2p2p2/8/1P2P1pP/R3K2R w KQkq - 0 1"


def random_games(count, plies):
    chance = random.Random(1)
    for _ in range(count):
        board = chess.Board(chance.choice([BUSY, chess.STARTING_FEN]))
        while board.ply() < plies and (moves := [*board.legal_moves]):
            special = [m for m in moves if board.is_castling(m) or board.is_en_passant(m)]
            board.push(chance.choice(moves + 10 * special))
        yield board


@pytest.fixture(scope="module")
def records():
    fens = [board.fen() for plies in (10, 30, 80, 150) for board in random_games(64, plies)]
    return records_of(boards_of(fens), np.random.default_rng(1).integers(-600, 600, len(fens)))


def test_a_record_is_seen_from_the_side_to_move():
    records = records_of(boards_of(["8/5k2/8/8/1q6/8/P7/K7 b"]), [0])
    assert to_fen(boards_in(records)[0]) == "k7/p7/8/1Q6/8/8/5K2/8 w - - 0 1"


def test_the_trainer_scores_a_net_as_the_engine_does(records):
    net, boards = modern.ModernModel(192, 0), boards_in(records)
    net.start_from(weights := random_net(192))
    engine = ModernNetEvaluator(weights)
    scores = np.array([engine.score(parse_men(to_fen(board))) for board in boards])
    assert SCORE_SCALE * net.predict(boards) == pytest.approx(scores, abs=5)
    assert scores.std() > 50


def test_the_modern_gradients_match_differences_of_a_plain_loss(records, monkeypatch):
    net, batch = modern.ModernModel(64, 1), batch_of(boards_in(records))
    for step in range(1, 20):  # so that the gains have settled
        net.learn(net.prepare(records), 0.003, step, 0)
    inputs = np.zeros((len(batch.order), 2, INPUTS))
    for position, part in enumerate(np.split(batch.rows, batch.row_starts[1:])[:-1]):
        inputs[position, 0, part[0::2]] = inputs[position, 1, part[1::2]] = 1
    packed = net.rounded[0]
    start = {name: each.astype(float) for name, each in net.layers().items()}
    start["rows"] = np.concatenate([(packed & 255) - 128, packed >> 8], axis=1) / 127
    start["bias"] = net.rounded_bias() / 127

    def loss(weights):
        layer = {name: weights[name][(batch.men - 1) // 4] for name in net.own}
        # A unit that is just on its bound counts as clipped.
        sums = inputs @ start["rows"] + start["bias"]
        is_free = (sums > 1e-6) & (sums < 1 - 1e-6)
        sums = np.where(is_free, inputs @ weights["rows"] + weights["bias"], sums.clip(0, 1))
        products = (sums[..., :32] * sums[..., 32:]).reshape(-1, 64)
        first = np.einsum("pi,pij->pj", products, layer["l1_weights"][:, 0]) + layer["l1_bias"]
        units = np.hstack([first.clip(0, 1), (first**2).clip(0, 1)])
        second = np.einsum("pi,pij->pj", units, layer["l2_weights"]) + layer["l2_bias"]
        outputs = (np.hstack([first, second.clip(0, 1)]) * layer["output_weights"]).sum(axis=1)
        labels = records["label"][batch.order]
        return (
            len(labels)
            * loss_and_slopes(outputs + layer["output_bias"][:, 0], labels, batch.men)[0]
        )

    found = {}

    def keep_rows(state, gradients, scales, *others):
        found["rows"] = gradients * scales

    def keep(parameters, gradients, *others):
        found.update({name: gradients for name, each in net.own.items() if each is parameters})

    monkeypatch.setattr(modern, "descend_rows", keep_rows)
    monkeypatch.setattr(modern, "descend", keep)
    net.learn(net.prepare(records), 0.003, 20, 0)
    assert len(found) == 7
    for name, gradient in found.items():
        size = np.linalg.norm(gradient)
        up, down = (
            loss(start | {name: start[name] + by * gradient / size}) for by in (1e-3, -1e-3)
        )
        assert (up - down) / 2e-3 == pytest.approx(size, rel=0.1), name


def test_the_original_shapes_gradients_match_the_chain_rule_written_plainly(records, monkeypatch):
    net = model.OriginalModel(3)
    net.bias.values[:] = np.linspace(-0.2, 1.1, 64)  # So that both clips come into play.

    inputs = np.zeros((2, len(records), 5, 768), np.float32)
    for index, squares in enumerate(boards_in(records)):
        board = chess.Board(to_fen(squares))
        for side, view in enumerate((board, board.mirror())):
            if chess.square_file(view.king(chess.WHITE)) >= 4:
                view = view.transform(chess.flip_horizontal)
            rank, file = divmod(view.king(chess.WHITE), 8)
            for square, man in view.piece_map().items():
                feature = 384 * (not man.color) + 64 * (man.piece_type - 1) + square
                inputs[side, index, [file // 2 + 2 * (rank // 4), model.SHARED], feature] = 1
    inputs = inputs.reshape(2, len(records), -1)
    rows = net.rows.values.transpose(1, 2, 0, 3).reshape(-1, 1024)
    weights = net.output_weights.values.transpose(1, 0, 2).reshape(2, 1, 1024)
    active = ((inputs @ np.rint(255 * rows) + np.rint(255 * net.bias.values.ravel())) / 255).clip(
        0, 1
    )
    outputs = (active**2 * weights).sum(axis=(0, 2))
    slopes = loss_and_slopes(outputs, records["label"], inputs[0].sum(axis=1) / 2)[1][:, None]
    by_unit = slopes * 2 * active * (active < 1) * weights

    found = []
    monkeypatch.setattr(model, "descend", lambda _, gradients, *__: found.append(gradients.copy()))
    net.learn(net.prepare(records), 0.001, 1, 0)
    *tiles, bias, output_weights, _ = found
    for ours, plain in (
        (np.concatenate(tiles, axis=2), (inputs.swapaxes(1, 2) @ by_unit).sum(axis=0)),
        (bias, by_unit.sum(axis=(0, 1))),
        (output_weights.transpose(1, 0, 2), (slopes * active**2).sum(axis=1)),
    ):
        assert np.linalg.norm(ours.ravel() - plain.ravel()) < 0.01 * np.linalg.norm(plain)


def test_cheapest_attacker_agrees_with_python_chess():
    for played in random_games(20, 40):
        board = boards_and_turns([played.fen()])[0][0]
        for square in chess.SQUARES:
            for colour, ours in ((chess.WHITE, WHITE), (chess.BLACK, BLACK)):
                attackers = played.attackers(colour, square)
                expected = min(attackers, key=played.piece_type_at, default=NOWHERE)
                assert settling.cheapest_attacker(board, square, ours) == expected


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("7k/8/8/3n4/8/8/8/K2R4 w", chess.D5),
        ("7k/8/4p3/3n4/8/8/8/K2R4 w", NOWHERE),
        ("7k/8/4p3/3q4/8/8/8/K2R4 w", chess.D5),
        ("7k/8/8/3n4/8/8/8/K2R4 b", NOWHERE),
        ("7k/8/8/3n4/8/8/8/K6R b", settling.IN_CHECK),
    ],
)
def test_loose_piece(fen, expected):
    (board,), (turn,) = boards_and_turns([fen])
    assert settling.loose_piece(board, int(turn)) == expected


@pytest.mark.parametrize("block", [128, 129, 512])
def test_each_pass_over_the_data_takes_every_record_once(tmp_path: Path, block):
    records = np.zeros(12 * block, RECORD)
    records["label"] = range(len(records))
    files = [tmp_path / name for name in "abc"]
    for path, part in zip(files, np.split(records, [2 * block, 10 * block]), strict=True):
        part.tofile(path)
    dataset = Dataset(files, 1, block)
    first, second = (dataset.batch(n, len(records))["label"].tolist() for n in (0, 1))
    assert first != second
    assert sorted(first) == sorted(second) == [*range(len(records))]

    files[1].write_bytes(files[1].read_bytes()[:-1])
    with pytest.raises(ValueError, match="cut short"):
        Dataset(files, 1)


@pytest.mark.parametrize("turn", [0, 1])
def test_a_pairs_shared_error_counts_for_less_than_its_difference(turn):
    def pull(first, second):
        outputs = np.float32([first, -second if turn else second])
        return loss_and_slopes(outputs, np.int16([0, turn]), np.array([9, 9]), np.array([1, 0]))[1][
            0
        ]

    assert 0 < 2.5 * pull(0.2, 0.2) < pull(0.2, -0.2)
