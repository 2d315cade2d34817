"""The board that the search works on.

Moves are made by copying: `child.play(parent, move)` overwrites one board with the position after
another's move. Nothing is ever unmade, and as the search keeps one board for each ply, nothing is
allocated either. Each board points to the one before it, which is all the history there is.
"""

from __future__ import annotations

import re
from typing import final

from pawnstar.board.attacks import REACH, Reach
from pawnstar.board.castling import CastlingRights
from pawnstar.board.zobrist import BLACK_TO_MOVE, Key, castling_key, en_passant_key, man_key
from pawnstar.core.bitboard import RANK_1, RANK_8, Bitboard, bit, first_square
from pawnstar.core.man import Man, man_bit, man_piece, new_man
from pawnstar.core.move import (
    NO_MOVE,
    PackedMove,
    arriving_man,
    captured_man,
    departing_man,
    is_capture,
    is_castling,
    is_double_push,
    piece_of,
    rook_origin,
    rook_target,
    skipped_square,
)
from pawnstar.core.native import i64, u64
from pawnstar.core.piece import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    NO_PIECE,
    PAWN,
    PIECE_LETTERS,
    QUEEN,
    ROOK,
    WHITE,
    Piece,
    Side,
    opponent,
)
from pawnstar.core.score import Ply
from pawnstar.core.square import SQUARES, Square


@final
class Board:
    def __init__(self) -> None:
        self.pawns = Bitboard(0)
        self.knights = Bitboard(0)
        self.bishops = Bitboard(0)
        self.rooks = Bitboard(0)
        self.queens = Bitboard(0)
        self.kings = Bitboard(0)
        self.own = Bitboard(0)  # the men of the side to move
        self.enemy = Bitboard(0)
        self.side = WHITE
        self.castling = CastlingRights(0)
        self.en_passant: Square | None = None
        self.fifty_move_clock: i64 = 0
        self.key: Key = 0
        self.checkers = Bitboard(0)
        self.previous: Board | None = None
        self.last_move = NO_MOVE
        # Plies since a capture or pawn move. Unlike the fifty-move clock, it counts null moves.
        self.reversible_plies: i64 = 0
        self.ply: Ply = 0  # set by the search, for the boards that it owns

    def occupied(self) -> Bitboard:
        return Bitboard(self.own | self.enemy)

    def men(self, side: Side) -> Bitboard:
        return self.own if side is self.side else self.enemy

    def king(self, side: Side) -> Square:
        return first_square(Bitboard(self.kings & self.men(side)))

    def king_reach(self) -> Reach:
        """That of the square where the side to move has its king."""
        return REACH.of_first(Bitboard(self.kings & self.own))

    def pieces(self, piece: Piece) -> Bitboard:
        """Where this kind of piece stands, of either side."""
        if piece is PAWN:
            return self.pawns
        if piece is KNIGHT:
            return self.knights
        if piece is BISHOP:
            return self.bishops
        if piece is ROOK:
            return self.rooks
        return self.queens if piece is QUEEN else self.kings

    def piece_on(self, square: Square) -> Piece:
        return self.cheapest_among(bit(square))

    def cheapest_among(self, squares: Bitboard) -> Piece:
        if squares & self.pawns:
            return PAWN
        if squares & self.knights:
            return KNIGHT
        if squares & self.bishops:
            return BISHOP
        if squares & self.rooks:
            return ROOK
        if squares & self.queens:
            return QUEEN
        return KING if squares & self.kings else NO_PIECE

    def attackers(self, square: Square, side: Side, occupied: Bitboard) -> Bitboard:
        """The men of `side` that would attack `square` if only `occupied` were on the board."""
        return self.men_within(REACH[square], side, occupied)

    def men_within(self, reach: Reach, side: Side, occupied: Bitboard) -> Bitboard:
        """The same, from the square's reach.

        Attack is mutual: a knight attacks the square if a knight on the square would attack it.
        Pawns attack one way, so for them we look the other side's way.
        """
        men = self.men(side) & occupied
        found = men & (
            (reach.black_pawn if side is WHITE else reach.white_pawn) & self.pawns
            | reach.knight & self.knights
            | reach.king & self.kings
        )
        diagonal_sliders = reach.diagonals & (self.bishops | self.queens) & men
        if diagonal_sliders:
            found |= reach.bishop(occupied) & diagonal_sliders
        straight_sliders = reach.straights & (self.rooks | self.queens) & men
        if straight_sliders:
            found |= reach.rook(occupied) & straight_sliders
        return Bitboard(found)

    def after(self, move: PackedMove) -> Board:
        """A new board with the move made, for code that is not in a hurry."""
        child = Board()
        child.play(self, move)
        return child

    def play(self, parent: Board, move: PackedMove) -> None:
        """Become the position after `move`, which must be legal in `parent`."""
        self.pass_turn(parent)
        self.last_move = move
        mover = parent.side  # `self.side` is already the opponent
        piece, departing, arriving = piece_of(move), departing_man(move), arriving_man(move)

        self.toggle_man(mover, departing)
        if is_capture(move):
            self.toggle_man(self.side, captured_man(move))
        elif is_castling(move):
            self.toggle(mover, ROOK, rook_origin(move))
            self.toggle(mover, ROOK, rook_target(move))
        elif is_double_push(move):
            self.set_en_passant(skipped_square(move))
        self.toggle_man(mover, arriving)

        if piece is PAWN or is_capture(move):
            self.fifty_move_clock = self.reversible_plies = 0
        else:
            self.fifty_move_clock += 1

        # A right is its rook's square, so leaving or landing on that square ends it.
        lost_rights = man_bit(departing) | man_bit(arriving)
        if piece is KING:
            lost_rights |= RANK_1 if mover is WHITE else RANK_8
        if self.castling & lost_rights:
            self.key ^= castling_key(self.castling, parent.kings)
            self.castling = CastlingRights(self.castling & ~lost_rights)
            self.key ^= castling_key(self.castling, self.kings)

        self.checkers = self.men_within(self.king_reach(), mover, self.occupied())

    def likely_key_change(self, move: PackedMove) -> Key:
        """Quick, and right unless castling rights or an en-passant square are involved."""
        key = BLACK_TO_MOVE
        key ^= man_key(self.side, departing_man(move)) ^ man_key(self.side, arriving_man(move))
        if is_capture(move):
            key ^= man_key(opponent(self.side), captured_man(move))
        return key

    def likely_key_after(self, move: PackedMove) -> Key:
        """Right unless castling rights change."""
        key = self.key ^ self.likely_key_change(move)
        if self.en_passant is not None:
            key ^= en_passant_key(self.en_passant)
        return key ^ en_passant_key(skipped_square(move)) if is_double_push(move) else key

    def pass_turn(self, parent: Board) -> None:
        """Become `parent` with the other side to move: a null move, and the start of any other."""
        self.copy_men(parent)
        self.own, self.enemy = parent.enemy, parent.own
        self.side = opponent(parent.side)
        self.castling = parent.castling
        self.fifty_move_clock = parent.fifty_move_clock
        self.reversible_plies = parent.reversible_plies + 1
        self.checkers = Bitboard(0)
        self.previous = parent
        self.last_move = NO_MOVE
        self.key = parent.key ^ BLACK_TO_MOVE
        self.en_passant = None
        if parent.en_passant is not None:
            self.key ^= en_passant_key(parent.en_passant)

    def copy(self, other: Board) -> None:
        """Become `other`, history and all, but stay at this ply."""
        self.copy_men(other)
        self.castling = other.castling
        self.en_passant = other.en_passant
        self.fifty_move_clock = other.fifty_move_clock
        self.reversible_plies = other.reversible_plies
        self.checkers = other.checkers
        self.previous = other.previous
        self.last_move = other.last_move
        self.key = other.key

    def copy_men(self, other: Board) -> None:
        self.pawns = other.pawns
        self.knights = other.knights
        self.bishops = other.bishops
        self.rooks = other.rooks
        self.queens = other.queens
        self.kings = other.kings
        self.own = other.own
        self.enemy = other.enemy
        self.side = other.side

    def toggle(self, side: Side, piece: Piece, square: Square) -> None:
        self.toggle_man(side, new_man(piece, square))

    def toggle_man(self, side: Side, man: Man) -> None:
        """Put a man on the board, or take it off."""
        piece, change = man_piece(man), man_bit(man)
        self.key ^= man_key(side, man)
        if side is self.side:
            self.own = Bitboard(self.own ^ change)
        else:
            self.enemy = Bitboard(self.enemy ^ change)
        # Multiplying by 0 or 1 is quicker than a branch that the processor cannot guess.
        self.pawns = Bitboard(self.pawns ^ change * u64(piece is PAWN))
        self.knights = Bitboard(self.knights ^ change * u64(piece is KNIGHT))
        self.bishops = Bitboard(self.bishops ^ change * u64(piece is BISHOP))
        self.rooks = Bitboard(self.rooks ^ change * u64(piece is ROOK))
        self.queens = Bitboard(self.queens ^ change * u64(piece is QUEEN))
        self.kings = Bitboard(self.kings ^ change * u64(piece is KING))

    def set_en_passant(self, square: Square) -> None:
        self.en_passant = square
        self.key ^= en_passant_key(square)

    def finish_setup(self, castling: CastlingRights, fifty_move_clock: i64) -> None:
        """Complete a new board, once its side is set and its men are toggled on."""
        self.castling = castling
        self.fifty_move_clock = fifty_move_clock
        self.key ^= castling_key(castling, self.kings)
        if self.side is BLACK:
            self.key ^= BLACK_TO_MOVE
        self.checkers = self.men_within(self.king_reach(), opponent(self.side), self.occupied())

    def letter_on(self, square: Square) -> str:
        letter = PIECE_LETTERS[self.piece_on(square)]
        return letter.upper() if bit(square) & self.men(WHITE) else letter

    def placement(self) -> str:
        """The men and the side to move, as a FEN begins."""
        letters = "".join([self.letter_on(square) for square in SQUARES])
        ranks = "/".join([letters[first : first + 8] for first in range(56, -1, -8)])
        men = re.sub(r"\.+", lambda gap: str(len(gap[0])), ranks)
        return f"{men} {'w' if self.side is WHITE else 'b'}"

    def __repr__(self) -> str:
        return f"<Board {self.placement()}>"
