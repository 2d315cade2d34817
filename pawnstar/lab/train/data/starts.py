"""Where games begin: the book, Chess960 with unlike sides, uneven armies, or an ending."""

from functools import cache
from random import Random

import chess

from pawnstar.board.board import Board
from pawnstar.notation.coordinates import parse_coordinates
from pawnstar.notation.fen import START_FEN, parse_fen
from pawnstar.thinking.assets import BOOK, shipped
from pawnstar.thinking.book import lines_of_play

_WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_ENDING_PIECES = [chess.KNIGHT, chess.BISHOP, chess.ROOK] * 3 + [chess.ROOK, chess.QUEEN] * 2


def start(random: Random) -> Board:
    (make,) = random.choices([None, double_chess960, uneven, ending], [62, 10, 10, 18])
    if make is not None:
        return parse_fen(make(random), chess960=True)[0]
    board, line = parse_fen(START_FEN)[0], random.choice(_book_lines())
    for move in line[: random.randint(0, len(line))]:
        board = board.after(parse_coordinates(board, move.removesuffix("?")))
    return board


@cache
def _book_lines() -> list[list[str]]:
    return [moves for _, moves, _ in lines_of_play(shipped(BOOK))]


def double_chess960(random: Random) -> str:
    white, black = (chess.BaseBoard.from_chess960_pos(random.randrange(960)) for _ in range(2))
    return f"{black.board_fen()[:8]}/pppppppp/8/8/8/8/PPPPPPPP/{white.board_fen()[-8:]} w KQkq"


def uneven(random: Random) -> str:
    """A few men are gone from the usual position, leaving the sides roughly level."""
    while True:
        board = chess.Board()
        men = [*chess.SquareSet(board.occupied & ~board.kings)]
        for square in random.sample(men, random.randint(2, 9)):
            board.remove_piece_at(square)
        board.castling_rights = board.clean_castling_rights()
        if abs(_balance(board)) <= 1 and board.is_valid():
            return board.fen()


def ending(random: Random) -> str:
    """Up to three pieces and six pawns a side, scattered, with neither side far ahead."""
    margin = random.choice([1, 1, 2, 2, 3, 5])
    while True:
        board = chess.Board(None)
        pawns, pieces = random.randint(0, 5), random.choice([0, 1, 1, 1, 2, 2])
        for colour in chess.COLORS:
            army = [chess.KING] + [chess.PAWN] * (pawns + random.randint(0, 1))
            army += random.choices(_ENDING_PIECES, k=pieces + (random.random() < 0.25))
            for piece in army:
                # Kings and pawns are likelier near home, as they are in games.
                rank = random.randrange(8)
                if piece == chess.PAWN:
                    rank = random.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 5])
                elif piece == chess.KING:
                    rank = min(rank, random.randrange(8))
                square = chess.square(random.randrange(8), rank if colour else 7 - rank)
                board.set_piece_at(square, chess.Piece(piece, colour))
        if abs(_balance(board)) <= margin and board.is_valid():
            return board.fen()


def _balance(board: chess.Board) -> int:
    return sum(
        worth * (len(board.pieces(piece, chess.WHITE)) - len(board.pieces(piece, chess.BLACK)))
        for piece, worth in _WORTH.items()
    )
