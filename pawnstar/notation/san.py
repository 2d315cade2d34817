"""Standard Algebraic Notation: written strictly, and read as people really write it."""

import re
from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import Bitboard, bit, squares_of
from pawnstar.core.move import (
    PackedMove,
    is_capture,
    is_castling,
    is_promotion,
    origin_of,
    piece_of,
    promotion_of,
    rook_origin,
    target_of,
)
from pawnstar.core.piece import KING, PAWN, PIECE_LETTERS, Piece
from pawnstar.core.square import Square, file_of, rank_of, square_name
from pawnstar.movegen.legal import legal_moves
from pawnstar.notation.coordinates import COORDINATES, find_move, split_coordinates
from pawnstar.system.text import quoted

MAX_LENGTH: Final = 40
INVISIBLE: Final = "\u00ad\u200b\u200e\u2060\ufe0e\ufe0f"  # they come with text from web pages
FIGURINES: Final = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟0\u2013\u2014\u00d7", "KQRBNPKQRBNPO--x", INVISIBLE)
MOVE_NUMBER: Final = re.compile(r"^[0-9]*\s*[.…]+")
DECORATION: Final = re.compile(r"(?:[+#!?]|e\.?p\.?)+$", re.IGNORECASE)
SAN: Final = re.compile(
    r"(?P<piece>[PNBRQK])?(?P<file>[a-h])?(?P<rank>[1-8])?(?P<link>[-x:])?"
    r"(?P<target>[a-h][1-8])(?:[=/(]?(?P<promotion>[NBRQnbrq])\)?)?"
)


def format_san(board: Board, move: PackedMove) -> str:
    text = format_without_check(board, move)
    child = board.after(move)
    if child.checkers:
        text += "+" if legal_moves(child) else "#"
    return text


def format_without_check(board: Board, move: PackedMove) -> str:
    if is_castling(move):
        return "O-O" if rook_origin(move) > origin_of(move) else "O-O-O"
    arrival = ("x" if is_capture(move) else "") + square_name(target_of(move))
    if piece_of(move) is not PAWN:
        return letter(piece_of(move)) + disambiguation(board, move) + arrival
    file = square_name(origin_of(move))[0] if is_capture(move) else ""
    return file + arrival + (f"={letter(promotion_of(move))}" if is_promotion(move) else "")


def letter(piece: Piece) -> str:
    return PIECE_LETTERS[piece].upper()


def disambiguation(board: Board, move: PackedMove) -> str:
    origin = origin_of(move)
    rivals = [
        origin_of(other)
        for other in legal_moves(board)
        if target_of(other) is target_of(move)
        and piece_of(other) is piece_of(move)
        and origin_of(other) is not origin
    ]
    if not rivals:
        return ""
    if all(file_of(rival) is not file_of(origin) for rival in rivals):
        return square_name(origin)[0]
    if all(rank_of(rival) is not rank_of(origin) for rival in rivals):
        return square_name(origin)[1]
    return square_name(origin)


def undecorated(text: str) -> str:
    bare = "".join(MOVE_NUMBER.sub("", text.strip()).translate(FIGURINES).split())
    return DECORATION.sub("", bare)


def castling_named(bare: str) -> str | None:
    letters = bare.upper().replace("-", "")
    return "-".join(letters) if letters in ("OO", "OOO") else None


def readings_of(bare: str) -> list[re.Match[str]]:
    # The case as typed comes first, because only it tells the b-pawn from a bishop.
    spellings = [bare, bare.lower(), bare.capitalize()]
    return [reading for spelling in spellings if (reading := SAN.fullmatch(spelling))]


def looks_like_move(text: str) -> bool:
    """Whether it could be a move in some position."""
    bare = undecorated(text) if len(text) <= MAX_LENGTH else ""
    return bool(castling_named(bare) or readings_of(bare))


def parse_move(board: Board, text: str) -> PackedMove:
    """Read SAN or coordinates. The `ValueError` says why not, and what was possible."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"{quoted(text)} is too long to be a move")
    bare = undecorated(text)
    if COORDINATES.fullmatch(bare) and (move := find_move(board, *split_coordinates(bare))):
        return move
    if not legal_moves(board):
        raise ValueError(f"{quoted(text)} is illegal: the game is over")
    if wanted := castling_named(bare):
        return parse_castling(board, wanted)
    readings = readings_of(bare)
    if not readings:
        raise ValueError(f"{quoted(text)} is not a move; write one such as e4, Nf3, O-O or g1f3")
    for reading in readings:
        fitting = [move for move in legal_moves(board) if fits(move, reading)]
        # In Chess960, Kf1-g1 can fit both castling and a plain step. It means the step.
        fitting = [move for move in fitting if not is_castling(move)] or fitting
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise ValueError(f"{bare} is ambiguous: it could be {listed(board, fitting)}")
    raise ValueError(f"{bare} is illegal: {why_illegal(board, readings[0])}")


def parse_castling(board: Board, wanted: str) -> PackedMove:
    for move in legal_moves(board):
        if is_castling(move) and format_without_check(board, move) == wanted:
            return move
    king = board.king(board.side)
    rooks = squares_of(Bitboard(board.castling & board.own))
    if not any((rook > king) == (wanted == "O-O") for rook in rooks):
        reason = "the king or that rook has moved"
    elif board.checkers:
        reason = "the king is in check"
    else:
        reason = "the way is blocked, or the king would cross an attacked square"
    raise ValueError(f"{wanted} is illegal: {reason}; {alternatives(board, KING)}")


def named_piece(reading: re.Match[str]) -> Piece | None:
    """None if only the origin is named, as in g1-f3."""
    if reading["piece"]:
        return Piece(PIECE_LETTERS.index(reading["piece"].lower()))
    return None if reading["file"] and reading["rank"] else PAWN


def fits(move: PackedMove, reading: re.Match[str]) -> bool:
    origin = square_name(origin_of(move))
    promotion = (reading["promotion"] or "").upper()
    # "e4" is never a capture, and "Kg1" is not castling, though "Ke1-g1" is.
    needs_file = is_castling(move) or (piece_of(move) is PAWN and is_capture(move))
    # Nor is "bb4" a push, or an illegal Bb4 would move the pawn.
    is_push = piece_of(move) is PAWN and not is_capture(move)
    return (
        square_name(target_of(move)) == reading["target"]
        and not (is_push and reading["file"] and not reading["rank"])
        and named_piece(reading) in (None, piece_of(move))
        and reading["file"] in (None, origin[0])
        and reading["rank"] in (None, origin[1])
        and promotion in ("", letter(promotion_of(move)))
        and not (needs_file and not reading["file"] and reading["link"] != "x")
    )


def why_illegal(board: Board, reading: re.Match[str]) -> str:
    piece = named_piece(reading)
    if piece is None:
        origin = Square[(reading["file"] + reading["rank"]).upper()]
        if not bit(origin) & board.own:
            reason = f"{board.side.name.title()} has nothing on {square_name(origin)}"
            return f"{reason}; play {listed(board, legal_moves(board))}"
        piece = board.piece_on(origin)
    if board.checkers:
        return f"the king is in check; play {listed(board, legal_moves(board))}"
    if not board.pieces(piece) & board.own:
        side = board.side.name.title()
        return f"{side} has no {piece.name.lower()}; play {listed(board, legal_moves(board))}"
    target = Square[reading["target"].upper()]
    reach = board.attackers(target, board.side, board.occupied()) & board.pieces(piece)
    is_precise = reading["file"] or reading["rank"] or reading["promotion"]
    if bit(target) & board.own:
        reason = f"{square_name(target)} holds one of your own men"
    elif reach and piece is not PAWN and not is_precise:
        reason = "it would leave the king in check"
    else:
        way = " that way" if is_precise else ""
        reason = f"no {piece.name.lower()} can get to {square_name(target)}{way}"
    return f"{reason}; {alternatives(board, piece)}"


def alternatives(board: Board, piece: Piece) -> str:
    moves = [move for move in legal_moves(board) if piece_of(move) is piece]
    name = piece.name.lower()
    if not moves:
        return f"no {name} can move, but you can play {listed(board, legal_moves(board))}"
    return f"{'the' if piece is KING else 'a'} {name} can play {listed(board, moves)}"


def listed(board: Board, moves: list[PackedMove]) -> str:
    *others, last = sorted(format_san(board, move) for move in moves)
    return f"{', '.join(others)} or {last}" if others else last
