import random

import chess
import pytest
import references

from pawnstar import Position
from pawnstar.core.bitboard import BACK_RANKS, bit
from pawnstar.core.flags import COMPILED
from pawnstar.core.move import is_quiet, target_of
from pawnstar.movegen.legal import TACTICAL, generate, legal_moves
from pawnstar.movegen.move_list import MoveList
from pawnstar.movegen.see import see_ge, static_exchange
from pawnstar.notation.coordinates import parse_coordinates
from pawnstar.notation.fen import parse_fen
from pawnstar.position import board_of
from pawnstar.values import unpack


def test_order_and_exchanges_are_the_originals():
    rows, tactical = references.positions(), MoveList()
    assert len(rows) == 431
    for row in rows:
        board, _ = parse_fen(row["fen"])
        moves = legal_moves(board)
        assert " ".join(str(unpack(move, False)) for move in moves) == row["moves"], row["fen"]
        generate(tactical, board, TACTICAL)
        assert tactical.as_list() == [move for move in moves if not is_quiet(move)]
        gains = [f"{unpack(m, False)}={static_exchange(board, m)}" for m in tactical.as_list()]
        assert " ".join(gains) == row["see"], row["fen"]


@pytest.mark.parametrize(
    ("fen", "move", "gain"),
    [
        ("4k3/8/2p5/3p4/8/8/8/3QK3 w", "d1d5", -800),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5", 100),  # the second rook joins in
        ("3rk3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", 0),
        ("r3k3/1P6/8/8/8/8/8/4K3 w", "b7b8q", -100),
        ("8/8/4k3/3p4/8/8/B7/3RK3 b", "e6e5", 0),
    ],
)
def test_exchange(fen, move, gain):
    board, _ = parse_fen(fen)
    assert static_exchange(board, parse_coordinates(board, move)) == gain


def test_a_threshold_is_reached_exactly_when_the_exchange_says_so():
    for row in references.positions()[:: 1 if COMPILED else 8]:
        board, _ = parse_fen(row["fen"])
        for move in legal_moves(board):
            if not bit(target_of(move)) & BACK_RANKS:  # there it ignores a recapture's promotion
                gain = static_exchange(board, move)
                assert see_ge(board, move, gain), row["fen"]
                assert not see_ge(board, move, gain + 1), row["fen"]


def test_the_most_moves_that_a_game_allows():
    assert len(Position("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w").legal_moves()) == 218


def reason_by_python_chess(board):
    for reason, holds in (
        ("checkmate", board.is_checkmate()),
        ("stalemate", board.is_stalemate()),
        ("insufficient material", board.is_insufficient_material()),
        ("fifty-move rule", board.halfmove_clock >= 100),
        ("threefold repetition", board.is_repetition()),
    ):
        if holds:
            return reason
    return None


@pytest.mark.parametrize("chess960", [False, True])
def test_random_games_agree_with_python_chess(chess960):
    generator = random.Random(1)
    for _ in range(25 if COMPILED else 8):
        theirs = chess.Board(chess960=chess960)
        if chess960:
            theirs.set_chess960_pos(generator.randrange(960))
        ours = Position(theirs.fen(), chess960=chess960)
        while True:
            moves = sorted(move.uci() for move in theirs.legal_moves)
            assert sorted(map(str, ours.legal_moves())) == moves, theirs.fen()
            assert ours.fen() == theirs.fen(en_passant="fen")
            assert board_of(ours).key == parse_fen(ours.fen(), chess960)[0].key
            outcome = ours.outcome()
            assert (outcome and outcome.reason) == reason_by_python_chess(theirs)
            if outcome:
                break
            # Left to chance, hardly any game would castle.
            castlings = [move.uci() for move in theirs.legal_moves if theirs.is_castling(move)]
            move = generator.choice(castlings or moves)
            theirs.push_uci(move)
            ours = ours.play(move)
