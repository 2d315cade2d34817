"""A position's questions, and its dealings with python-chess, which is also the judge."""

import random

import chess
import chess.variant
import pytest

from pawnstar import Engine, Limits, Piece, Position, Side, Square

COLOURS = {Side.WHITE: chess.WHITE, Side.BLACK: chess.BLACK}
CASTLES = "r3k2r/pppq1ppp/8/3pP3/8/8/PPP2PPP/R3K2R w KQkq d6 0 9"


def random_game(seed):
    generator = random.Random(seed)
    boards = [
        chess.Board(),
        chess.Board(CASTLES),
        chess.Board("rk4r1/6P1/8/8/8/8/1p6/RK4R1 b AGag - 3 20", chess960=True),
    ]
    board = boards[seed % len(boards)]
    while len(board.move_stack) < 40 and not board.is_game_over():
        moves = sorted(board.legal_moves, key=str)
        board.push(generator.choice([move for move in moves if board.is_castling(move)] or moves))
    return board


@pytest.mark.parametrize("seed", range(9))
def test_python_chess_agrees(seed):
    board = random_game(seed)
    position, start = Position.from_chess(board), Position.from_chess(board.root())
    assert position == start.play(*board.move_stack)
    back = position.to_chess()
    assert (back, back.move_stack, back.chess960) == (board, board.move_stack, board.chess960)
    expected = board.root().variation_san(board.move_stack).replace("...", "... ")
    assert start.san_line(board.move_stack).split(" ") == expected.split()
    for side, colour in COLOURS.items():
        for square in Square:
            assert position.attackers(side, square) == list(board.attackers(colour, square))
        for piece in list(Piece)[1:]:
            assert position.squares(side, piece) == list(board.pieces(piece, colour))


def test_a_repetition_survives_the_way_there_and_back():
    board = Position().play(*["Nf3", "Nf6", "Ng1", "Ng8"] * 2).to_chess()
    assert board.is_repetition(3)
    assert Position.from_chess(board).outcome().reason == "threefold repetition"


@pytest.mark.parametrize(("moves", "kept"), [("e2e4 0000 d2d4", 1), ("e2e5", 0), ("g1f3 turn", 0)])
def test_a_board_with_an_impossible_past_keeps_its_position(moves, kept):
    board = chess.Board()
    for move in moves.split():
        if move == "turn":
            board.turn = not board.turn
        else:
            board.push(chess.Move.from_uci(move))
    position = Position.from_chess(board)
    assert position.fen() == board.fen(en_passant="fen")
    assert len(position.to_chess().move_stack) == kept


def test_a_search_takes_python_chess_moves_and_shows_as_a_table():
    moves = [chess.Move.from_uci("a2a3"), chess.Move.from_uci("h2h4")]
    with Engine(evaluator="classical", hash_megabytes=1) as engine:
        result = engine.search(Position(), Limits(depth=2), moves=moves, multipv=2)
    assert {str(line.pv[0]) for line in result.lines} == {"a2a3", "h2h4"}
    _, _, *rows = result._repr_html_().split("<tr>")
    for row, line in zip(rows, result.lines, strict=True):
        assert f">{line.score}<" in row and f">{line.pv[0]} {line.pv[1]}" in row


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda start: start.attackers(0, Square.E4), "0 is not a Side"),
        (lambda start: start.attackers(Side.WHITE, "e4"), "'e4' is not a Square"),
        (lambda start: start.squares(Piece.PAWN, Side.WHITE), "is not a Side"),
        (lambda start: start.squares(Side.WHITE, Piece.NONE), "not a kind of man"),
        (lambda start: start.san_line("e4 e5"), "a list of moves, not str"),
        (lambda start: start.san_line(["e4", "e4"]), "e4 is illegal"),
        (lambda start: start.play(chess.Move.from_uci("e2e5")), "e2e5 is not a legal move"),
        (lambda start: start.play(chess.Move.null()), "'0000' is not a move"),
        (lambda start: start.play(12), "not int"),
        (lambda start: start.from_chess(start), "chess.Board is needed, not Position"),
        (lambda start: start.from_chess(chess.Board(None)), "no kings"),
        (lambda start: start.from_chess(chess.variant.AtomicBoard()), "for atomic"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake(Position())
