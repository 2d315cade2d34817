"""Which of the net's inputs a position switches on, and how two positions differ in them.

    a man        kind << 7 | is black << 6 | square
    a threat     (5 * attacker's kind + victim's kind) << 8 | attacker is black << 7
                     | victim is black << 6 | victim's square
    a pawn pair  first << 7 | second, each pawn numbered as a man

Kinds count from 0 for a pawn. A threat's victim may be on the attacker's side, which then defends
it. These numbers are from White's perspective. Another only flips bits: those of the colours, the
ranks or the files.
"""

from typing import Final, final

from pawnstar.board.attacks import REACH
from pawnstar.board.board import Board
from pawnstar.core.bitboard import ALL_BITS, FILE_A, FILE_H, Bitboard, first_number, without_first
from pawnstar.core.native import i16, i64, u64, vec
from pawnstar.core.piece import BLACK, WHITE
from pawnstar.nnue.modern.architecture import FIRST_PAWN_PAIR

IS_BLACK: Final[i64] = 64
# Each of 30 men may be attacked by 12 kinds. A FEN may give a side 15 pawns, but no more men.
CAPACITY: Final = 512


def pawn_pair_rows() -> list[int]:
    """By a pair's number, in either order."""
    rows, row = [0] * (128 * 128), FIRST_PAWN_PAIR
    pawns = [pawn for pawn in range(128) if 8 <= pawn & 63 < 56]
    for place, first in enumerate(pawns):
        for second in pawns[:place]:
            if abs((first & 7) - (second & 7)) <= 1:
                rows[first << 7 | second] = rows[second << 7 | first] = row
                row += 1
    return rows


PAWN_PAIR_ROWS: Final = vec[i16](pawn_pair_rows())
# By file: that one and those beside it.
NEARBY_FILES: Final = vec[u64]([FILE_A * (7 << file >> 1 & 255) for file in range(8)])


@final
class Snapshot:
    """A position's inputs as bitboards, so that a few XORs find what a move has changed."""

    def __init__(self) -> None:
        self.occupied: u64 = 0
        self.black: u64 = 0
        self.pawns: u64 = 0
        # The three bits of each man's kind. Reading them takes no branch.
        self.ones: u64 = 0
        self.twos: u64 = 0
        self.fours: u64 = 0
        self.victims: Final = vec[u64]([0] * 12)  # by 2 * the attacker's kind + it is black

    def take(self, board: Board) -> None:
        occupied = board.occupied()
        self.occupied, self.black, self.pawns = occupied, board.men(BLACK), board.pawns
        self.ones = board.knights | board.rooks | board.kings
        self.twos = board.bishops | board.rooks
        self.fours = board.queens | board.kings

        # Pawn pairs already tell which pawns attack each other.
        pieces = occupied & ~(board.kings | board.pawns)
        white, black = board.pawns & board.men(WHITE), board.pawns & self.black
        self.victims[0] = pieces & ((white & ~FILE_A) << 7 | (white & ~FILE_H) << 9) & ALL_BITS
        self.victims[1] = pieces & ((black & ~FILE_A) >> 9 | (black & ~FILE_H) >> 7)
        self.take_attacks(board, board.men(WHITE), 0)
        self.take_attacks(board, self.black, 1)

    def take_attacks(self, board: Board, men: u64, colour: i64) -> None:
        occupied = board.occupied()
        targets, victims = occupied & ~board.kings, self.victims
        victims[2 + colour] = targets & knight_attacks(Bitboard(men & board.knights))
        victims[4 + colour] = targets & bishop_attacks(Bitboard(men & board.bishops), occupied)
        victims[6 + colour] = targets & rook_attacks(Bitboard(men & board.rooks), occupied)
        queens = Bitboard(men & board.queens)
        victims[8 + colour] = targets & (
            bishop_attacks(queens, occupied) | rook_attacks(queens, occupied)
        )
        victims[10 + colour] = targets & REACH.of_first(Bitboard(men & board.kings)).king

    def copy(self, other: "Snapshot") -> None:
        self.occupied, self.black, self.pawns = other.occupied, other.black, other.pawns
        self.ones, self.twos, self.fours = other.ones, other.twos, other.fours
        for attacker in range(i64(12)):
            self.victims[attacker] = other.victims[attacker]

    def kind_on(self, square: i64) -> i64:
        at = u64(square)
        return i64(self.ones >> at & 1 | (self.twos >> at & 1) << 1 | (self.fours >> at & 1) << 2)

    def colour_and_square(self, square: i64) -> i64:
        return i64(self.black >> u64(square) & 1) * IS_BLACK | square


@final
class InputList:
    """The inputs that one position has and another lacks."""

    def __init__(self) -> None:
        self.men: Final = vec[i16]([0] * CAPACITY)
        self.threats: Final = vec[i16]([0] * CAPACITY)
        self.pawn_pairs: Final = vec[i16]([0] * CAPACITY)
        self.man_count: i64 = 0
        self.threat_count: i64 = 0
        self.pawn_pair_count: i64 = 0

    def find(self, has: Snapshot, lacks: Snapshot) -> None:
        changed = has.occupied ^ lacks.occupied | has.black ^ lacks.black
        changed |= has.ones ^ lacks.ones | has.twos ^ lacks.twos | has.fours ^ lacks.fours
        self.find_men(has, Bitboard(has.occupied & changed))
        self.find_threats(has, lacks, changed)
        self.find_pawn_pairs(has, Bitboard(has.pawns & changed))

    def find_men(self, has: Snapshot, squares: Bitboard) -> None:
        count: i64 = 0
        while squares:
            square = first_number(squares)
            self.men[count] = i16(has.kind_on(square) << 7 | has.colour_and_square(square))
            count += 1
            squares = without_first(squares)
        self.man_count = count

    def find_threats(self, has: Snapshot, lacks: Snapshot, changed: u64) -> None:
        count: i64 = 0
        for attacker in range(i64(12)):
            squares = Bitboard(has.victims[attacker] & (changed | ~lacks.victims[attacker]))
            while squares:
                square = first_number(squares)
                kinds = 5 * (attacker >> 1) + has.kind_on(square)
                threat = kinds << 8 | (attacker & 1) << 7 | has.colour_and_square(square)
                self.threats[count] = i16(threat)
                count += 1
                squares = without_first(squares)
        self.threat_count = count

    def find_pawn_pairs(self, has: Snapshot, new_pawns: Bitboard) -> None:
        count: i64 = 0
        others = has.pawns
        while new_pawns:
            square = first_number(new_pawns)
            first = has.colour_and_square(square)
            others ^= 1 << u64(square)  # or two new pawns would make their pair twice
            partners = Bitboard(others & NEARBY_FILES[square & 7])
            while partners:
                second = has.colour_and_square(first_number(partners))
                self.pawn_pairs[count] = i16(first << 7 | second)
                count += 1
                partners = without_first(partners)
            new_pawns = without_first(new_pawns)
        self.pawn_pair_count = count


def knight_attacks(knights: Bitboard) -> u64:
    attacks: u64 = 0
    while knights:
        attacks |= REACH.of_first(knights).knight
        knights = without_first(knights)
    return attacks


def bishop_attacks(bishops: Bitboard, occupied: Bitboard) -> u64:
    attacks: u64 = 0
    while bishops:
        attacks |= REACH.of_first(bishops).bishop.attacks(occupied)
        bishops = without_first(bishops)
    return attacks


def rook_attacks(rooks: Bitboard, occupied: Bitboard) -> u64:
    attacks: u64 = 0
    while rooks:
        attacks |= REACH.of_first(rooks).rook.attacks(occupied)
        rooks = without_first(rooks)
    return attacks
