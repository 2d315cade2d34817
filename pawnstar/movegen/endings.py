"""How a game ends, by the laws of chess. The search has its own quicker tests, in `draws`."""

from pawnstar.board.board import Board
from pawnstar.board.zobrist import Key, en_passant_key
from pawnstar.core.bitboard import LIGHT_SQUARES, Bitboard, count
from pawnstar.core.move import is_en_passant
from pawnstar.movegen.legal import legal_moves


def ending(board: Board) -> str | None:
    """Why the game is over, taking any draw that can be claimed as claimed."""
    if not legal_moves(board):
        return "checkmate" if board.checkers else "stalemate"
    if cannot_mate(board):
        return "insufficient material"
    if board.fifty_move_clock >= 100:
        return "fifty-move rule"
    return "threefold repetition" if occurrences(board) >= 3 else None


def cannot_mate(board: Board) -> bool:
    if board.pawns | board.rooks | board.queens:
        return False
    if board.knights:
        return count(Bitboard(board.knights | board.bishops)) == 1
    return not board.bishops & LIGHT_SQUARES or not board.bishops & ~LIGHT_SQUARES


def occurrences(board: Board) -> int:
    key = repetition_key(board)
    total = 1
    earlier = board.previous
    for _ in range(board.reversible_plies):
        if earlier is None:
            break
        if repetition_key(earlier) == key:
            total += 1
        earlier = earlier.previous
    return total


def repeated_boards(board: Board) -> list[Board]:
    """The positions that have come twice since the last capture or pawn move."""
    boards = [board]
    while board.reversible_plies and board.previous is not None:
        board = board.previous
        boards.append(board)
    keys = [repetition_key(each) for each in boards]
    return [each for place, each in enumerate(boards) if keys[place] in keys[:place]]


def repetition_key(board: Board) -> Key:
    """An en-passant square makes a position different only if the capture is possible."""
    if board.en_passant is None or any(is_en_passant(move) for move in legal_moves(board)):
        return board.key
    return board.key ^ en_passant_key(board.en_passant)
