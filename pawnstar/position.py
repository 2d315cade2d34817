"""The library's position: an immutable value, around the `Board` that the search works on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from pawnstar.board.board import Board
from pawnstar.board.game import rewind
from pawnstar.core.bitboard import bit, squares_of
from pawnstar.core.move import PackedMove
from pawnstar.core.piece import BLACK, WHITE, Piece, Side, opponent
from pawnstar.core.score import MAX_DEPTH
from pawnstar.core.square import Square
from pawnstar.movegen.endings import ending
from pawnstar.movegen.legal import legal_moves
from pawnstar.movegen.perft import Perft
from pawnstar.notation.coordinates import find_move
from pawnstar.notation.diagram import svg_diagram, text_diagram
from pawnstar.notation.fen import START_FEN, format_fen, parse_fen
from pawnstar.notation.san import format_san, parse_move
from pawnstar.system.checking import as_switch, require_whole
from pawnstar.values import Move, Outcome, unpack


class Position:
    """A position, and the moves that led to it. `Position()` is the start of a game.

    Two positions are equal if their FENs are, however they were reached.
    """

    __slots__ = ("_board", "_chess960", "_move_number")

    def __init__(self, fen: str = START_FEN, *, chess960: bool = False) -> None:
        if not isinstance(fen, str):
            raise ValueError(f"a FEN is a string, not {type(fen).__name__}")
        self._chess960 = as_switch("chess960", chess960)
        self._board, self._move_number = parse_fen(fen, self._chess960)

    @classmethod
    def from_fen(cls, fen: str, *, chess960: bool = False) -> Position:
        """Read a FEN or a line of EPD. With `chess960`, X-FEN and Shredder-FEN too."""
        return cls(fen, chess960=chess960)

    def fen(self) -> str:
        """The position as a FEN."""
        return format_fen(self._board, self._move_number)

    @property
    def side_to_move(self) -> Side:
        """Whose turn it is."""
        return self._board.side

    @property
    def move_number(self) -> int:
        """Starts at 1, and goes up after each of Black's moves."""
        return self._move_number

    @property
    def chess960(self) -> bool:
        """Whether castling follows the rules and notation of Chess960."""
        return self._chess960

    def piece_at(self, square: Square) -> tuple[Side, Piece] | None:
        """The owner and kind of the man on a square, or None."""
        if not isinstance(square, Square):
            raise ValueError(f"{square!r} is not a Square, such as Square.E4")
        if not bit(square) & self._board.occupied():
            return None
        owner = WHITE if bit(square) & self._board.men(WHITE) else BLACK
        return owner, self._board.piece_on(square)

    def pieces(self) -> Iterator[tuple[Square, Side, Piece]]:
        """Every man on the board: White's from a1 to h8, then Black's."""
        for side in (WHITE, BLACK):
            for square in squares_of(self._board.men(side)):
                yield square, side, self._board.piece_on(square)

    def is_check(self) -> bool:
        """Whether the side to move is in check."""
        return bool(self._board.checkers)

    def legal_moves(self) -> list[Move]:
        """Every legal move, in the order that the engine generates them."""
        return [unpack(move, self._chess960) for move in legal_moves(self._board)]

    def parse_move(self, text: str) -> Move:
        """Read a move in SAN or coordinates. The `ValueError` says what was possible."""
        return unpack(pack(self, text), self._chess960)

    def san(self, move: Move | str) -> str:
        """A legal move in Standard Algebraic Notation."""
        return format_san(self._board, pack(self, move))

    def play(self, *moves: Move | str) -> Position:
        """The position after these moves, each a `Move` or text that `parse_move` reads."""
        position = self
        for move in moves:
            position = advance(position, pack(position, move))
        return position

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None. A draw that could be claimed counts as a draw."""
        reason = ending(self._board)
        if reason is None:
            return None
        return Outcome(opponent(self._board.side) if reason == "checkmate" else None, reason)

    def perft(self, depth: int) -> int:
        """The number of legal sequences of `depth` moves."""
        require_whole("depth", depth, 0, MAX_DEPTH)
        # Calling any Python function lets a compiled count notice Ctrl-C.
        return Perft(lambda: None).count(self._board, depth)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (self.fen(), self._chess960) == (other.fen(), other._chess960)

    def __hash__(self) -> int:
        return hash(self._board.key)

    def __reduce__(self) -> tuple[Callable[..., Position], tuple[str, bool, list[str]]]:
        # Only the moves that could still be repeated matter to what happens next.
        start, moves = rewind(self._board, self._board.reversible_plies)
        black_moves = (len(moves) + (start.side is BLACK)) // 2
        fen = format_fen(start, self._move_number - black_moves)
        texts = [str(unpack(move, self._chess960)) for move in moves]
        return replay, (fen, self._chess960, texts)

    def __repr__(self) -> str:
        variant = ", chess960=True" if self._chess960 else ""
        return f"Position.from_fen({self.fen()!r}{variant})"

    def __str__(self) -> str:
        return text_diagram(self._board)

    def _repr_svg_(self) -> str:
        return svg_diagram(self._board)


# The rest is for this package alone: the way between the library's values and the engine's.


def board_of(position: Position) -> Board:
    """The board inside, which must never be changed."""
    if not isinstance(position, Position):
        raise ValueError(f"a Position is needed, not {type(position).__name__}")
    return position._board


def position_of(board: Board, move_number: int, chess960: bool) -> Position:
    position = Position.__new__(Position)
    position._board, position._move_number, position._chess960 = board, move_number, chess960
    return position


def pack(position: Position, move: Move | str) -> PackedMove:
    if isinstance(move, str):
        return parse_move(position._board, move)
    if not isinstance(move, Move):
        raise ValueError(f"a move is a Move or a string, not {type(move).__name__}")
    found = find_move(position._board, move.origin, move.target, move.promotion)
    if found is None:
        raise ValueError(f"{move} is not a legal move in {position.fen()}")
    return found


def advance(position: Position, move: PackedMove) -> Position:
    move_number = position._move_number + (position._board.side is BLACK)
    return position_of(position._board.after(move), move_number, position._chess960)


def replay(fen: str, chess960: bool, moves: Iterable[str]) -> Position:
    return Position(fen, chess960=chess960).play(*moves)
