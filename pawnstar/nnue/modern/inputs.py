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
from pawnstar.nnue.modern.architecture import FIRST_MAN, FIRST_PAWN_PAIR, MEN, king_bucket

IS_BLACK: Final[i64] = 64
BLACKS_FLIP: Final[i64] = IS_BLACK | 56  # swaps the colours and the ranks
MIRROR: Final[i64] = 7
# More than any position has: 32 men, 12 kinds of threat to each of 30, and the pairs of 30 pawns.
CAPACITY: Final = 1024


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
class Perspective:
    """How one side numbers the rows."""

    def __init__(self) -> None:
        self.flip: i64 = 0  # the bits of a man's number that it flips
        self.bucket: i64 = 0

    def face(self, king: i64, flip: i64) -> None:
        self.flip = flip | (MIRROR if king & 4 else i64(0))
        self.bucket = king_bucket((king ^ self.flip) & 63)

    def man_row(self, man: i64) -> i64:
        return FIRST_MAN + MEN * self.bucket + (man ^ self.flip)

    def threat_row(self, threat: i64) -> i64:
        return threat ^ (self.flip | (self.flip & IS_BLACK) << 1)

    def pawn_pair_row(self, pair: i64) -> i64:
        return i64(PAWN_PAIR_ROWS[pair ^ (self.flip | self.flip << 7)])


@final
class RowList:
    """The rows of the inputs that one position has and another lacks, for both perspectives."""

    def __init__(self) -> None:
        self.white: Final = vec[i64]([0] * CAPACITY)
        self.black: Final = vec[i64]([0] * CAPACITY)
        self.size: i64 = 0
        # The kinds of attacker that have new victims, and those victims.
        self.attackers: Final = vec[i64]([0] * 12)
        self.victims: Final = vec[u64]([0] * 12)

    def find(self, has: Snapshot, lacks: Snapshot, white: Perspective, black: Perspective) -> None:
        changed = has.occupied ^ lacks.occupied | has.black ^ lacks.black
        changed |= has.ones ^ lacks.ones | has.twos ^ lacks.twos | has.fours ^ lacks.fours
        self.size = 0
        self.find_men(has, Bitboard(has.occupied & changed), white, black)
        self.find_pawn_pairs(has, Bitboard(has.pawns & changed), white, black)
        self.find_threats(has, self.note_victims(has, lacks, changed), white, black)

    def add(self, white_row: i64, black_row: i64) -> None:
        size = self.size
        self.white[size], self.black[size], self.size = white_row, black_row, size + 1

    def find_men(
        self, has: Snapshot, squares: Bitboard, white: Perspective, black: Perspective
    ) -> None:
        while squares:
            square = first_number(squares)
            man = has.kind_on(square) << 7 | has.colour_and_square(square)
            self.add(white.man_row(man), black.man_row(man))
            squares = without_first(squares)

    def find_pawn_pairs(
        self, has: Snapshot, new_pawns: Bitboard, white: Perspective, black: Perspective
    ) -> None:
        others = has.pawns
        while new_pawns:
            square = first_number(new_pawns)
            first = has.colour_and_square(square)
            others ^= 1 << u64(square)  # or two new pawns would make their pair twice
            partners = Bitboard(others & NEARBY_FILES[square & 7])
            while partners:
                pair = first << 7 | has.colour_and_square(first_number(partners))
                self.add(white.pawn_pair_row(pair), black.pawn_pair_row(pair))
                partners = without_first(partners)
            new_pawns = without_first(new_pawns)

    def note_victims(self, has: Snapshot, lacks: Snapshot, changed: u64) -> i64:
        """Says for how many kinds of attacker there are any."""
        kinds: i64 = 0
        for attacker in range(i64(12)):
            squares = has.victims[attacker] & (changed | ~lacks.victims[attacker])
            self.attackers[kinds], self.victims[kinds] = attacker, squares
            kinds += i64(squares != 0)
        return kinds

    def find_threats(
        self, has: Snapshot, kinds: i64, white: Perspective, black: Perspective
    ) -> None:
        """One loop for all attackers, as the processor misguesses the end of every loop."""
        place: i64 = 0
        while place < kinds:
            attacker, squares = self.attackers[place], Bitboard(self.victims[place])
            square = first_number(squares)
            threat = (5 * (attacker >> 1) + has.kind_on(square)) << 8 | (attacker & 1) << 7
            threat |= has.colour_and_square(square)
            self.add(white.threat_row(threat), black.threat_row(threat))
            self.victims[place] = without_first(squares)
            place += i64(without_first(squares) == 0)


def knight_attacks(knights: Bitboard) -> u64:
    attacks: u64 = 0
    while knights:
        attacks |= REACH.of_first(knights).knight
        knights = without_first(knights)
    return attacks


def bishop_attacks(bishops: Bitboard, occupied: Bitboard) -> u64:
    attacks: u64 = 0
    while bishops:
        attacks |= REACH.of_first(bishops).bishop(occupied)
        bishops = without_first(bishops)
    return attacks


def rook_attacks(rooks: Bitboard, occupied: Bitboard) -> u64:
    attacks: u64 = 0
    while rooks:
        attacks |= REACH.of_first(rooks).rook(occupied)
        rooks = without_first(rooks)
    return attacks
