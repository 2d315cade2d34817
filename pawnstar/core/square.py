"""Squares, files and ranks. Squares count from a1 along each rank, so north is +8."""

from typing import Final

from pawnstar.core.named import Named
from pawnstar.core.native import i64, vec


# fmt: off
class File(Named):
    """A column of the board."""

    A = 0; B = 1; C = 2; D = 3; E = 4; F = 5; G = 6; H = 7


class Rank(Named):
    """A row of the board, counted from White's side."""

    FIRST = 0; SECOND = 1; THIRD = 2; FOURTH = 3; FIFTH = 4; SIXTH = 5; SEVENTH = 6; EIGHTH = 7


class Square(Named):
    """A1 is 0, B1 is 1, and H8 is 63."""

    A1 = 0;  B1 = 1;  C1 = 2;  D1 = 3;  E1 = 4;  F1 = 5;  G1 = 6;  H1 = 7
    A2 = 8;  B2 = 9;  C2 = 10; D2 = 11; E2 = 12; F2 = 13; G2 = 14; H2 = 15
    A3 = 16; B3 = 17; C3 = 18; D3 = 19; E3 = 20; F3 = 21; G3 = 22; H3 = 23
    A4 = 24; B4 = 25; C4 = 26; D4 = 27; E4 = 28; F4 = 29; G4 = 30; H4 = 31
    A5 = 32; B5 = 33; C5 = 34; D5 = 35; E5 = 36; F5 = 37; G5 = 38; H5 = 39
    A6 = 40; B6 = 41; C6 = 42; D6 = 43; E6 = 44; F6 = 45; G6 = 46; H6 = 47
    A7 = 48; B7 = 49; C7 = 50; D7 = 51; E7 = 52; F7 = 53; G7 = 54; H7 = 55
    A8 = 56; B8 = 57; C8 = 58; D8 = 59; E8 = 60; F8 = 61; G8 = 62; H8 = 63
# fmt: on


# Indexing is a hundred times quicker than calling `Square(number)`.
FILES: Final = vec[File](File)
RANKS: Final = vec[Rank](Rank)
SQUARES: Final = vec[Square](Square)


def square_at(file: File, rank: Rank) -> Square:
    row: i64 = rank
    column: i64 = file
    return SQUARES[8 * row + column]


def file_of(square: Square) -> File:
    number: i64 = square
    return FILES[number & 7]


def rank_of(square: Square) -> Rank:
    number: i64 = square
    return RANKS[number >> 3]


def square_name(square: Square) -> str:
    return square.name.lower()
