"""The trainer's pieces, each against a plain statement of what it should do."""

import random
from pathlib import Path

import chess
import pytest

pytest.importorskip("numba", reason="the trainer needs Numba, from the optional group `train`")

import numpy as np

from training import boards, threats
from training.dataset import Dataset
from training.selfplay import Game
from training.stockfish import Line
from training.variations import replay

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


def test_games_keep_the_same_fen_as_python_chess():
    for played in random_games(40, 30):
        board = played.root()
        game = Game(board.fen(), patience=3)
        for move in played.move_stack:
            game.play(Line(1, 0, move.uci()))
            board.push(move)
            assert game.fen == board.epd(en_passant="fen")


def test_replay_gives_each_position_of_a_variation_once():
    for played in random_games(40, 30):
        board, expected = played.root(), {}
        moves = " ".join(move.uci() for move in played.move_stack)
        found = replay(f"{board.epd()};0;12 {moves};-3 {moves}\n".encode())
        for move in played.move_stack:
            board.push(move)
            squares, turn = boards.from_fen(board.fen())
            expected[squares.tobytes(), turn] = None
        assert [*zip(map(bytes, found.boards), found.turns, strict=True)] == [*expected]


@pytest.mark.parametrize("text", [b"", b"rubbish\n", b"8/8/8/8/8/8/8/K6k w - -;0;1 a1a9\n"])
def test_replay_refuses_other_text(text):
    with pytest.raises(ValueError, match="not a shard"):
        replay(text)


def test_a_record_is_seen_from_the_side_to_move():
    squares = np.empty(32, np.uint8)
    boards.pack(*boards.from_fen("8/5k2/8/8/1q6/8/P7/K7 b - - 0 1"), squares)
    assert boards.to_fen(squares) == "k7/p7/8/1Q6/8/8/5K2/8 w - - 0 1"


def test_cheapest_attacker_agrees_with_python_chess():
    for played in random_games(20, 40):
        board = boards.from_fen(played.fen())[0]
        occupied = np.uint64(played.occupied)
        for square in chess.SQUARES:
            for colour, ours in ((chess.WHITE, boards.WHITE), (chess.BLACK, boards.BLACK)):
                attackers = played.attackers(colour, square)
                expected = min(attackers, key=played.piece_type_at, default=boards.NOWHERE)
                assert threats.cheapest_attacker(board, occupied, square, ours) == expected


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("7k/8/8/3n4/8/8/8/K2R4 w", chess.D5),
        ("7k/8/4p3/3n4/8/8/8/K2R4 w", boards.NOWHERE),
        ("7k/8/4p3/3q4/8/8/8/K2R4 w", chess.D5),
        ("7k/8/8/3n4/8/8/8/K2R4 b", boards.NOWHERE),
        ("7k/8/8/3n4/8/8/8/K6R w", threats.IN_CHECK),
    ],
)
def test_loose_piece(fen, expected):
    assert threats.loose_piece(*boards.from_fen(fen)) == expected


@pytest.mark.parametrize("block", [128, 129, 512])
def test_each_pass_over_the_data_takes_every_record_once(tmp_path: Path, block):
    records = np.zeros(12 * block, boards.RECORD)
    records["label"] = range(len(records))
    files = [tmp_path / name for name in "abc"]
    for path, part in zip(files, np.split(records, [2 * block, 9 * block]), strict=True):
        part.tofile(path)
    dataset = Dataset(files, 1, block)
    first, second = (dataset.batch(n, len(records))["label"].tolist() for n in (0, 1))
    assert first != second
    assert sorted(first) == sorted(second) == [*range(len(records))]

    files[1].write_bytes(files[1].read_bytes()[:-1])
    with pytest.raises(ValueError, match="cut short"):
        Dataset(files, 1)
