import random
import subprocess
import sys
from pathlib import Path

import pytest

import pawnstar
from pawnstar import Piece, Square
from pawnstar.core import move as moves
from pawnstar.core.bitboard import bit, count, first_square, shifted, squares_of
from pawnstar.core.score import MATE, divide_toward_zero, mated_at, moves_to_mate
from pawnstar.core.words import Words

MIX_UPS = """\
from pawnstar.board.attacks import REACH, pawn_attacks
from pawnstar.board.zobrist import castling_key
from pawnstar.core.bitboard import bit, count
from pawnstar.core.piece import Piece, Side
from pawnstar.core.square import File, Rank, Square, square_at
count(bit(Square.E4))
count(Square.E4)  # refused
count(5)  # refused
bit(bit(Square.E4))  # refused
square_at(Rank.FIRST, File.A)  # refused
pawn_attacks(Piece.PAWN, Square.E4)  # refused
pawn_attacks(Side.WHITE, Square.E4)
REACH[File.E]  # refused
castling_key(bit(Square.A1), bit(Square.E1))  # refused
"""


def test_mypy_refuses_one_word_for_another(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "mix_ups.py").write_text(MIX_UPS)
    (tmp_path / "pawnstar").symlink_to(Path(pawnstar.__file__).parent)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "mix_ups.py"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    refused = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    numbered = enumerate(MIX_UPS.splitlines(), start=1)
    assert refused == {number for number, line in numbered if "refused" in line}, report


def test_bitboards_behave_as_sets():
    generator = random.Random(1)
    for _ in range(200):
        squares = sorted(generator.sample(list(Square), generator.randint(1, 64)))
        bitboard = sum(map(bit, squares))
        assert squares_of(bitboard) == squares
        assert first_square(bitboard) is squares[0]
        assert count(bitboard) == len(squares)
        assert squares_of(shifted(bitboard, 8)) == [each + 8 for each in squares if each < 56]


def test_a_move_gives_back_its_fields():
    move = moves.new_move(Piece.PAWN, Square.G7, Square.H8, 0)
    move = moves.promoting(moves.capturing(move, Piece.ROOK), Piece.KNIGHT)
    assert (moves.origin_of(move), moves.target_of(move)) == (Square.G7, Square.H8)
    assert (moves.piece_of(move), moves.captured_by(move)) == (Piece.PAWN, Piece.ROOK)
    assert moves.promotion_of(move) is Piece.KNIGHT
    assert not moves.is_quiet(move)


def test_scores():
    assert [divide_toward_zero(each, 2) for each in (-3, 3)] == [-1, 1]
    assert [moves_to_mate(each) for each in (MATE - 1, MATE - 3, mated_at(2))] == [1, 2, -1]


@pytest.mark.parametrize("buffer", [None, memoryview(bytearray(24))], ids=["private", "shared"])
def test_words_hold_64_bits_and_clear(buffer):
    words = Words(3, buffer)
    words.write(2, 2**64 - 1)
    assert [words.read(index) for index in range(3)] == [0, 0, 2**64 - 1]
    words.clear()
    assert words.read(2) == 0
