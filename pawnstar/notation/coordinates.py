"""Moves as UCI writes them: e2e4, e7e8q. In Chess960 the king castles onto its own rook."""

import re
from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.move import (
    PackedMove,
    is_castling,
    origin_of,
    promotion_of,
    rook_origin,
    target_of,
)
from pawnstar.core.piece import NO_PIECE, PIECE_LETTERS, Piece
from pawnstar.core.square import Square
from pawnstar.movegen.legal import legal_moves
from pawnstar.system.text import quoted

COORDINATES: Final = re.compile("([a-h][1-8])([a-h][1-8])([nbrq]?)")


def split_coordinates(text: str) -> tuple[Square, Square, Piece]:
    match = COORDINATES.fullmatch(text.lower())
    if match is None:
        raise ValueError(f"{quoted(text)} is not a move in coordinates, such as e2e4 or e7e8q")
    promotion = Piece(PIECE_LETTERS.index(match[3] or "."))
    return Square[match[1].upper()], Square[match[2].upper()], promotion


def written_target(move: PackedMove, chess960: bool) -> Square:
    return rook_origin(move) if chess960 and is_castling(move) else target_of(move)


def find_move(
    board: Board, origin: Square, target: Square, promotion: Piece = NO_PIECE
) -> PackedMove | None:
    """The legal move so described. Castling may name the rook, or a target two files off."""
    for move in legal_moves(board):
        if origin_of(move) is not origin or promotion_of(move) is not promotion:
            continue
        if not is_castling(move):
            if target_of(move) is target:
                return move
        elif rook_origin(move) is target or (
            target_of(move) is target and abs(target - origin) > 1
        ):
            return move
    return None


def parse_coordinates(board: Board, text: str) -> PackedMove:
    origin, target, promotion = split_coordinates(text)
    move = find_move(board, origin, target, promotion)
    if move is None:
        raise ValueError(f"{text} is not a legal move")
    return move
