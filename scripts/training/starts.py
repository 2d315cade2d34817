"""Where games begin: the usual position, one with uneven armies, or a random ending."""

from random import Random

import chess

_WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_ENDING_PIECES = [chess.KNIGHT, chess.BISHOP, chess.ROOK] * 3 + [chess.ROOK, chess.QUEEN] * 2


def opening(random: Random) -> str:
    """Mostly the usual position; else a few men are gone, leaving the sides roughly level."""
    if random.random() < 0.7:
        return chess.STARTING_FEN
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
