"""python-chess's boards, moves and scores, to and from plain values."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

import chess

if TYPE_CHECKING:
    from chess.engine import PovScore

ChessBoard: TypeAlias = chess.Board
ChessMove: TypeAlias = chess.Move
ChessScore: TypeAlias = "PovScore"


def move_text(move: object) -> str:
    if not isinstance(move, chess.Move):
        raise ValueError(f"a move is a Move, a chess.Move or a string, not {type(move).__name__}")
    return move.uci()


def read_board(board: chess.Board) -> tuple[str, str, list[str]]:
    """Its FEN; and an earlier one, with the moves since. A pass is where the history ends."""
    if not isinstance(board, chess.Board):
        raise ValueError(f"a chess.Board is needed, not {type(board).__name__}")
    if board.uci_variant != "chess":
        raise ValueError(f"this is a board for {board.uci_variant}, not for chess")
    start, moves = board.copy(), []
    while start.move_stack and start.peek():
        moves.append(start.pop().uci())
    return board.fen(en_passant="fen"), start.fen(en_passant="fen"), moves[::-1]


def make_board(fen: str, chess960: bool, moves: Iterable[str]) -> chess.Board:
    board = chess.Board(fen, chess960=chess960)
    for move in moves:
        board.push_uci(move)
    return board


def make_move(text: str) -> chess.Move:
    return chess.Move.from_uci(text)


def make_score(value: int, mate: int | None, is_whites: bool) -> ChessScore:
    from chess.engine import Cp, Mate, MateGiven, PovScore  # it imports asyncio, which is slow

    if mate is None:
        return PovScore(Cp(value), is_whites)
    return PovScore(MateGiven if mate == 0 and value > 0 else Mate(mate), is_whites)


def draw(board: chess.Board) -> str:
    import chess.svg

    return str(chess.svg.board(board, size=320))
