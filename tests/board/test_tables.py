"""The generated tables, against python-chess and against the original's keys."""

import random

import chess
import pytest
import references

from pawnstar import Piece, Side, Square
from pawnstar.board.attacks import between, pawn_attacks, piece_attacks
from pawnstar.board.rays import blocking_squares, line, subsets
from pawnstar.notation.fen import parse_fen


@pytest.mark.parametrize(
    ("piece", "axes"), [(Piece.BISHOP, [(1, 1), (1, -1)]), (Piece.ROOK, [(1, 0), (0, 1)])]
)
def test_the_tables_answer_every_arrangement_of_blockers(piece, axes):
    for square in Square:
        for blockers in subsets(sum(blocking_squares(square, axis) for axis in axes)):
            expected = line(square, axes[0], blockers) | line(square, axes[1], blockers)
            assert piece_attacks(piece, square, blockers) == expected


@pytest.mark.parametrize("symbol", "PpNBRQK")
def test_attacks_agree_with_python_chess(symbol):
    generator, man = random.Random(1), chess.Piece.from_symbol(symbol)
    for square in Square:
        board = chess.BaseBoard(None)
        occupied = generator.getrandbits(64) & generator.getrandbits(64)
        for blocker in chess.SquareSet(occupied):
            board.set_piece_at(blocker, chess.Piece.from_symbol("n"))
        board.set_piece_at(int(square), man)
        if symbol in "Pp":
            found = pawn_attacks(Side.WHITE if man.color else Side.BLACK, square)
        else:
            found = piece_attacks(Piece(man.piece_type), square, occupied)
        assert found == board.attacks_mask(int(square))


def test_between_agrees_with_python_chess():
    for one in Square:
        for other in Square:
            assert between(one, other) == chess.between(int(one), int(other))


def test_zobrist_keys_are_the_originals():
    for row in references.positions():
        assert f"{parse_fen(row['fen'])[0].key:016x}" == row["zobrist"], row["fen"]
