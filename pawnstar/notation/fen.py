"""Forsyth-Edwards Notation, with EPD and the two Chess960 dialects, X-FEN and Shredder-FEN.

Reading drops castling and en-passant claims that the board does not bear out, and raises
`ValueError` for a position that the engine could not play from.
"""

import re
from typing import Final

from pawnstar.board.board import Board
from pawnstar.board.castling import CastlingRights
from pawnstar.core.bitboard import Bitboard, bit, rank_squares, squares_of
from pawnstar.core.piece import BLACK, WHITE, Side
from pawnstar.core.square import File, Rank, Square, file_of, rank_of, square_name
from pawnstar.notation.placement import board_with
from pawnstar.system.decoding import BYTE_ORDER_MARK
from pawnstar.system.text import quoted

START_FEN: Final = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
MAX_COUNTER_DIGITS: Final = 15
HOME_RANK: Final = {WHITE: Rank.FIRST, BLACK: Rank.EIGHTH}
STANDARD_ROOK_FILES: Final = {"k": File.H, "h": File.H, "q": File.A, "a": File.A}
PLAIN: Final = re.compile(r"([/-z]+) ([wb]) [KQkq-]+ (?:-|[a-h][36])(?: [0-9]{1,9}){0,2}\s*")
COMMON_OPERATIONS: Final = ("am", "bm", "dm", "id", "hmvc", "fmvn")


def parse_fen(text: str, chess960: bool = False) -> tuple[Board, int]:
    """The board and its move number."""
    position, semicolon, operations = without_quotations(text).partition(";")
    fields = position.split()
    if fields and fields[0].startswith('"'):
        raise ValueError("a FEN does not go in quotes")
    if len(fields) < 2:
        raise ValueError(f"a FEN needs at least the men and the side to move, not {quoted(text)}")
    placement, side, castling, en_passant = [*fields, "-", "-"][:4]
    if side.lower() not in ("w", "b"):
        raise ValueError(f"the side to move is w or b, not {quoted(side)}")
    board = board_with(placement, WHITE if side.lower() == "w" else BLACK)
    read_en_passant(board, en_passant)
    clock, move_number = read_counters(" ".join(fields[4:]) + semicolon + operations)
    board.finish_setup(read_castling(board, castling, chess960), clock)
    return board, move_number


def parse_men(text: str) -> Board:
    """The men and the side to move alone, which is far quicker. An evaluation needs no more."""
    if not (plain := PLAIN.fullmatch(text)):
        return parse_fen(text, chess960=True)[0]
    board = board_with(plain[1], WHITE if plain[2] == "w" else BLACK)
    board.finish_setup(CastlingRights(0), 0)
    return board


def without_quotations(text: str) -> str:
    """What an EPD operation has in quotes may look like anything else, and is never needed."""
    return re.sub('"[^"]*"', '""', text.replace(BYTE_ORDER_MARK, ""))


def read_en_passant(board: Board, field: str) -> None:
    if field == "-":
        return
    if not re.fullmatch("[a-hA-H][1-8]", field):
        raise ValueError(f"the en-passant field is a square or -, not {quoted(field)}")
    square = Square[field.upper()]
    rank, forward = (Rank.SIXTH, 8) if board.side is WHITE else (Rank.THIRD, -8)
    if (
        rank_of(square) is rank
        and bit(Square(square - forward)) & board.pawns & board.enemy
        and not (bit(square) | bit(Square(square + forward))) & board.occupied()
    ):
        board.set_en_passant(square)


def read_counters(rest: str) -> tuple[int, int]:
    """What follows the fourth field: up to two numbers, and then perhaps EPD operations."""
    words = rest.replace(";", " ; ").split()
    numbers: list[str] = []
    while words and len(numbers) < 2 and re.fullmatch("[0-9]+|-", words[0]):
        numbers.append(words.pop(0).replace("-", "0"))
    is_epd = words and words[0][0].isalpha() and (";" in words or words[0] in COMMON_OPERATIONS)
    if words and words[0] != ";" and not is_epd:
        raise ValueError(f"{quoted(words[0])} is neither a move counter nor an EPD operation")
    named = dict(re.findall(r"(?:^|;)\s*(hmvc|fmvn)\s+([0-9]+)", rest))
    clock = numbers[0] if numbers else named.get("hmvc", "0")
    move_number = numbers[1] if len(numbers) > 1 else named.get("fmvn", "1")
    if max(len(clock), len(move_number)) > MAX_COUNTER_DIGITS:
        raise ValueError(f"a move counter has more than {MAX_COUNTER_DIGITS} digits")
    return int(clock), max(1, int(move_number))


def read_castling(board: Board, field: str, chess960: bool) -> CastlingRights:
    if not re.fullmatch("[KQkqA-Ha-h-]+", field):
        raise ValueError(f"{quoted(field)} is not a list of castling rights")
    rook_by_wing = {}
    for letter in field.replace("-", ""):
        side = WHITE if letter.isupper() else BLACK
        rook = castling_rook(board, side, letter.lower(), chess960)
        if rook is not None:
            rook_by_wing[side, rook > board.king(side)] = bit(rook)
    return CastlingRights(sum(rook_by_wing.values()))


def castling_rook(board: Board, side: Side, letter: str, chess960: bool) -> Square | None:
    """The rook that a letter names: k and q the outermost on a wing, a to h by its file."""
    king = board.king(side)
    if rank_of(king) is not HOME_RANK[side]:
        return None
    rooks = squares_of(Bitboard(board.rooks & board.men(side) & rank_squares(HOME_RANK[side])))
    if letter == "k":
        rook = max((each for each in rooks if each > king), default=None)
    elif letter == "q":
        rook = min((each for each in rooks if each < king), default=None)
    else:
        rook = next((each for each in rooks if square_name(each)[0] == letter), None)
    if rook is None or chess960:
        return rook
    if file_of(king) is File.E and file_of(rook) is STANDARD_ROOK_FILES.get(letter):
        return rook
    if letter not in "kq":
        raise ValueError(f"castling with the rook on {square_name(rook)} needs Chess960 turned on")
    return None


def format_fen(board: Board, move_number: int) -> str:
    castling = castling_letters(board, WHITE).upper() + castling_letters(board, BLACK) or "-"
    en_passant = "-" if board.en_passant is None else square_name(board.en_passant)
    return f"{board.placement()} {castling} {en_passant} {board.fifty_move_clock} {move_number}"


def castling_letters(board: Board, side: Side) -> str:
    """As X-FEN has it: a file's letter only where k or q would name another rook."""
    letters = ""
    for rook in reversed(squares_of(Bitboard(board.castling & board.men(side)))):
        wing = "k" if rook > board.king(side) else "q"
        is_outermost = castling_rook(board, side, wing, chess960=True) is rook
        letters += wing if is_outermost else square_name(rook)[0]
    return letters
