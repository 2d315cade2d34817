"""The library's position: an immutable value, around the `Board` that the search works on."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from pawnstar.board.attacks import pawn_attacks, piece_attacks
from pawnstar.board.board import Board
from pawnstar.board.game import rewind
from pawnstar.core.bitboard import Bitboard, bit, squares_of
from pawnstar.core.move import PackedMove, is_capture, is_castling, rook_origin, rook_target
from pawnstar.core.piece import BLACK, NO_PIECE, PAWN, WHITE, Piece, Side, opponent
from pawnstar.core.score import MAX_DEPTH
from pawnstar.core.square import Square
from pawnstar.movegen.endings import ending, repetition_key
from pawnstar.movegen.legal import legal_moves
from pawnstar.movegen.perft import Perft
from pawnstar.movegen.see import static_exchange
from pawnstar.notation.coordinates import find_move
from pawnstar.notation.diagram import text_diagram
from pawnstar.notation.fen import START_FEN, format_fen, parse_fen
from pawnstar.notation.san import format_san, parse_move
from pawnstar.system.checking import as_switch, require_whole
from pawnstar.values import Move, Outcome, unpack

# python-chess is slow to import, so each method that needs it does that for itself.
if TYPE_CHECKING:
    from pawnstar.interop.python_chess import ChessBoard, ChessMove

AnyMove: TypeAlias = "Move | ChessMove | str"
AnyPosition: TypeAlias = "Position | ChessBoard"
Member = TypeVar("Member", Side, Piece, Square)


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

    @classmethod
    def from_chess(cls, board: ChessBoard) -> Position:
        """The position on a python-chess board, with the moves that led to it."""
        from pawnstar.interop.python_chess import read_board

        fen, start, moves = read_board(board)
        position = cls(fen, chess960=board.chess960)
        # Such a board takes illegal moves and changes of turn, and then its history is no use.
        with suppress(ValueError):
            if (replayed := cls(start, chess960=board.chess960).play(*moves)) == position:
                return replayed
        return position

    def to_chess(self) -> ChessBoard:
        """A new python-chess board, with the moves that led here on its stack."""
        from pawnstar.interop.python_chess import make_board

        return make_board(*history(self, sys.maxsize))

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

    @property
    def key(self) -> int:
        """The 64-bit Zobrist key, which positions share if they count as a repetition."""
        return int(repetition_key(self._board))

    def piece_at(self, square: Square | int) -> tuple[Side, Piece] | None:
        """The owner and kind of the man on a square, or None."""
        square = member_like(Square.E4, square)
        if not bit(square) & self._board.occupied():
            return None
        owner = WHITE if bit(square) & self._board.men(WHITE) else BLACK
        return owner, self._board.piece_on(square)

    def pieces(self) -> Iterator[tuple[Square, Side, Piece]]:
        """Every man on the board: White's from a1 to h8, then Black's."""
        for side in (WHITE, BLACK):
            for square in squares_of(self._board.men(side)):
                yield square, side, self._board.piece_on(square)

    def squares(self, side: Side | bool, piece: Piece | int) -> list[Square]:
        """Where one side's men of one kind stand, from a1 to h8."""
        side, piece = member_like(WHITE, side), member_like(PAWN, piece)
        return squares_of(Bitboard(self.bitboard(side, piece)))

    def bitboard(self, side: Side | bool | None = None, piece: Piece | int | None = None) -> int:
        """The men, or those of a side or a kind, with bit n set for square n."""
        board = self._board
        men = board.occupied() if side is None else board.men(member_like(WHITE, side))
        if piece is None:
            return int(men)
        if (piece := member_like(PAWN, piece)) is NO_PIECE:
            raise ValueError("Piece.NONE is not a kind of man")
        return int(men & board.pieces(piece))

    def attacks(self, square: Square | int) -> int:
        """The bitboard of what the man on a square attacks or defends: 0 if there is none."""
        square = member_like(Square.E4, square)
        if (man := self.piece_at(square)) is None:
            return 0
        if man[1] is PAWN:
            return int(pawn_attacks(man[0], square))
        return int(piece_attacks(man[1], square, self._board.occupied()))

    def attackers(self, side: Side | bool, square: Square | int) -> list[Square]:
        """Where the men of `side` stand that attack or defend a square. Pinned men count."""
        side, square = member_like(WHITE, side), member_like(Square.E4, square)
        return squares_of(self._board.attackers(square, side, self._board.occupied()))

    def is_capture(self, move: AnyMove) -> bool:
        """Whether a legal move takes a man, en passant included."""
        return is_capture(pack(self, move))

    def gives_check(self, move: AnyMove) -> bool:
        """Whether a legal move checks, in any way."""
        return bool(self._board.after(pack(self, move)).checkers)

    def exchange_value(self, move: AnyMove) -> int:
        """What a legal move wins after the recaptures on its square (SEE). A pawn is 100."""
        return int(static_exchange(self._board, pack(self, move)))

    def is_check(self) -> bool:
        """Whether the side to move is in check."""
        return bool(self._board.checkers)

    def legal_moves(self) -> list[Move]:
        """Every legal move, in the order that the engine generates them."""
        return [unpack(move, self._chess960) for move in legal_moves(self._board)]

    def parse_move(self, text: str) -> Move:
        """Read a move in SAN or coordinates. The `ValueError` says what was possible."""
        return unpack(pack(self, text), self._chess960)

    def san(self, move: AnyMove) -> str:
        """A legal move in Standard Algebraic Notation."""
        return format_san(self._board, pack(self, move))

    def san_line(self, moves: Iterable[AnyMove]) -> str:
        """Moves played one after another, in numbered SAN: `3... a6 4. Ba4 Nf6`."""
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise ValueError(f"a line is a list of moves, not {type(moves).__name__}")
        position, words = self, list[str]()
        for move in moves:
            packed = pack(position, move)
            if position.side_to_move is WHITE:
                words.append(f"{position.move_number}.")
            elif not words:
                words.append(f"{position.move_number}...")
            words.append(format_san(position._board, packed))
            position = advance(position, packed)
        return " ".join(words)

    def play(self, *moves: AnyMove) -> Position:
        """The position after these moves: each a `Move`, python-chess's, or text."""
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
        return replay, history(self, self._board.reversible_plies)

    def __repr__(self) -> str:
        variant = ", chess960=True" if self._chess960 else ""
        return f"Position.from_fen({self.fen()!r}{variant})"

    def __str__(self) -> str:
        return text_diagram(self._board)

    def _repr_svg_(self) -> str:
        from pawnstar.interop.python_chess import draw

        return draw(self.to_chess())


# The rest is for this package alone: the way between the library's values and the engine's.


def as_position(position: AnyPosition) -> Position:
    if isinstance(position, Position):
        return position
    if not hasattr(position, "move_stack"):
        raise ValueError(f"a Position or a chess.Board is needed, not {type(position).__name__}")
    return Position.from_chess(position)


def board_of(position: Position) -> Board:
    """The board inside, which must never be changed."""
    return position._board


def position_of(board: Board, move_number: int, chess960: bool) -> Position:
    position = Position.__new__(Position)
    position._board, position._move_number, position._chess960 = board, move_number, chess960
    return position


def pack(position: Position, move: AnyMove) -> PackedMove:
    if isinstance(move, str):
        return parse_move(position._board, move)
    if not isinstance(move, Move):
        from pawnstar.interop.python_chess import move_text

        move = Move.from_uci(move_text(move))
    found = find_move(position._board, move.origin, move.target, move.promotion)
    if found is None:
        raise ValueError(f"{move} is not a legal move in {position.fen()}")
    return found


def as_drawn(position: Position, move: AnyMove) -> Move:
    """Castling is drawn as the king's way; or, if in Chess960 the king stays, as the rook's."""
    packed = pack(position, move)
    plain = unpack(packed, chess960=False)
    stays = is_castling(packed) and plain.origin is plain.target
    return Move(rook_origin(packed), rook_target(packed)) if stays else plain


def advance(position: Position, move: PackedMove) -> Position:
    move_number = position._move_number + (position._board.side is BLACK)
    return position_of(position._board.after(move), move_number, position._chess960)


def history(position: Position, plies: int) -> tuple[str, bool, list[str]]:
    """What `replay` needs to come back here, from up to so many plies ago."""
    start, moves = rewind(position._board, plies)
    black_moves = (len(moves) + (start.side is BLACK)) // 2
    fen = format_fen(start, position._move_number - black_moves)
    return fen, position._chess960, [str(unpack(move, position._chess960)) for move in moves]


def replay(fen: str, chess960: bool, moves: Iterable[str]) -> Position:
    return Position(fen, chess960=chess960).play(*moves)


def member_like(example: Member, value: object) -> Member:
    """Ours, or python-chess's: a bool for a side, and a plain number for a piece or a square."""
    kind = type(example)
    if isinstance(value, kind):
        return value
    if type(value) is (bool if kind is Side else int):
        with suppress(ValueError):
            return kind(value)
    raise ValueError(f"{value!r} is not a {kind.__name__}, such as {kind.__name__}.{example.name}")
