"""Random typed functions in the engine's style, and a program that calls them.

No expression here overflows unmasked or raises, so the interpreter's answer is the right one.
"""

import random
import re

HEADER = """
import os
from enum import IntEnum
from typing import Any, Final, NewType, final

from pawnstar.core.bitboard import ALL_BITS, Bitboard, bit, count
from pawnstar.core.native import i16, i32, i64, u64, vec
from pawnstar.core.piece import PIECES, Piece
from pawnstar.core.square import SQUARES, Square
from pawnstar.core.words import WORD_SIZE, Words


class Wide(IntEnum):
    NEGATIVE = -5
    ZERO = 0
    TWO_DIGITS = 0x100_0000_0001


@final
class Cell:
    def __init__(self, number: i64) -> None:
        self.number = number
        self.word: u64 = 0x0101_0101_0101_0101
        self.maybe: u64 | None = 0x8000_0000_8000_0001
        self.square = Square.A1
        self.next: Cell | None = None
        self.row = vec[i16]([1, -113, 32767, -32768])


def optional_word(word: u64 | None) -> u64:
    if word is None:
        return 0
    return word


Wrapped = NewType("Wrapped", i64)
WHOLE: Final = Bitboard(ALL_BITS)
WRAPPED: Final = Wrapped(-7 // 2)
DERIVED: Final[i64] = -WRAPPED * 2 - (WORD_SIZE << 2) + 2


def constants(number: i64) -> tuple[u64, i64, i64]:
    return WHOLE >> u64(number + 53), DERIVED + number, WRAPPED % 5


def bad_index(place: i64) -> u64:
    return TABLE[place]


if "TOO_EARLY" in os.environ:
    bad_index(0)

TABLE: Final = vec[u64]([0, 239, 1 << 40, (1 << 64) - 1])
CELLS: Final = vec[Cell]([Cell(number) for number in range(4)])
"""
# Each kind of value: its annotation, and ways to make one. {kind} is any expression of that kind,
# and <kind> a variable.
KINDS = {
    "i64": (
        "i64",
        [
            "(({i64} + {i64}) >> 1)",
            "(({i64} >> 31) * ({i64} >> 31))",
            "(-{i64})",
            "({i64} ^ {i64})",
            "min({i64}, {i64})",
            "i64({u64} >> 4)",
            "i64({i32})",
            "i64({i16})",
            "count(Bitboard({u64}))",
            "{cell}.number",
            "{pair}[1]",
            "(<maybe_i64> if <maybe_i64> is not None else <i64>)",
        ],
    ),
    "u64": (
        "u64",
        [
            "(({u64} * {u64}) & ALL_BITS)",
            "(({u64} - {u64}) & ALL_BITS)",
            "({u64} ^ {u64})",
            "({u64} >> u64({i64} & 63))",
            "u64(bit({square}))",
            "TABLE[({i64} & 7) - 4]",
            "{cell}.word",
            "<words>.read(({i64} & 7) - 4)",
            "(<maybe_u64> if <maybe_u64> is not None else <u64>)",
            "optional_word({cell}.maybe)",
            "<listed>[{i64} & 1]",
            "u64(<big> & 0xFFFF_FFFF_FFFF_FFFF)",
        ],
    ),
    "i32": (
        "i32",
        [
            "(({i32} * {i32} + {i32}) & 0x7FFF_FFFF)",
            "(({i32} + {i32}) & 0x7FFF_FFFF)",
            "(i32({i16}) * i32({i16}))",
        ],
    ),
    "i16": ("i16", ["{row}[{i64} & 3]", "max({i16}, {i16})", "i16({i32} >> 16)"]),
    "truth": (
        "bool",
        [
            "({i64} < {i64})",
            "({u64} > {u64})",
            "({i32} >= {i32})",
            "({cell} is {cell})",
            "(not {truth})",
            "({truth} and {truth})",
        ],
    ),
    "square": ("Square", ["SQUARES[{i64} & 63]", "{cell}.square"]),
    "piece": ("Piece", ["PIECES[{i64} & 3]"]),
    "cell": ("Cell", ["CELLS[{i64} & 3]", "({cell}.next or {cell})"]),
    "row": ("vec[i16]", ["{cell}.row"]),
    "pair": ("tuple[i64, i64]", ["({i64}, {i64})"]),
    "holder": ("tuple[Cell, i64]", ["({cell}, {i64})"]),
    "maybe_u64": ("u64 | None", ["{cell}.maybe"]),
    "maybe_i64": ("i64 | None", []),
    "maybe_cell": ("Cell | None", ["{cell}.next"]),
    "wide": ("Wide", []),
    "big": ("int", []),
    "anything": ("Any", []),
    "listed": ("list[u64]", []),
    "words": ("Words", []),
}
STATEMENTS = [
    *(f"<{kind}> = {{{kind}}}" for kind in ("i64", "u64", "i32", "cell", "row", "square")),
    "<i64> = {square}",
    "<u64> = {piece}",
    "<i32> = {square}",
    "<i16> = {piece}",
    "<i64> = <wide>",
    "<i64> = <anything>",
    "<cell> = {holder}[0]",
    "{cell}.number = {i64}",
    "{cell}.word = {u64}",
    "{row}[{i64} & 3] = {i16}",
    "{cell}.next = {maybe_cell}",
    "{cell}.next = Cell({i64})",
    "{cell}.row = {row}",
    "{cell}.square = {square}",
    "{cell}.maybe = {u64}",
    "CELLS[{i64} & 3] = {cell}",
    "<words>.write({i64} & 3, {u64})",
    "<words>.prefetch({i64} & 3)",
    "if {truth}:\n        <cell> = {cell}",
    "for place in range(i64(3)):\n        <i64> = ({i64} + place) >> 1",
]
RESULTS = [kind for kind, (_, ways) in KINDS.items() if ways]
HOLE = re.compile(r"\{(\w+)\}|<(\w+)>")


def module(seed, size):
    """Source whose `SIGNATURES` gives the kinds of each function's parameters."""
    chance = random.Random(seed)
    functions, texts = {}, []

    def filled(template, used, depth):
        def fill(hole):
            kind = hole[1] or hole[2]
            ways = KINDS[kind][1] if hole[1] and depth and chance.random() < 0.7 else []
            calls = [
                f"{name}({', '.join(f'{{{each}}}' for each in parameters)})"
                for name, (parameters, result) in functions.items()
                if result == kind
            ]
            if not ways:
                name = f"{kind}_{chance.randrange(2) if hole[1] else 0}"
                used.add(name)
                return name
            if calls and chance.random() < 0.2:
                ways = calls
            elif chance.random() < 0.1:
                ways = [f"({{{kind}}} if {{truth}} else {{{kind}}})"]
            return filled(chance.choice(ways), used, depth - 1)

        return HOLE.sub(fill, template)

    for number in range(size):
        used, result = set(), chance.choice(RESULTS)
        lines = [filled(each, used, 2) for each in chance.sample(STATEMENTS, chance.randrange(3))]
        lines.append(filled(f"return {{{result}}}", used, 3))
        parameters = [name[:-2] for name in sorted(used)]
        declared = ", ".join(f"{name}: {KINDS[name[:-2]][0]}" for name in sorted(used))
        texts.append(f"def f{number}({declared}) -> {KINDS[result][0]}:\n    ")
        texts.append("\n    ".join(lines) + "\n\n\n")
        functions[f"f{number}"] = parameters, result
    signatures = " ".join(",".join([name, *kinds]) for name, (kinds, _) in functions.items())
    return f"{HEADER}\n\n{''.join(texts)}SIGNATURES: Final = {signatures!r}\n"


def call_each(seed):
    """Print every result, every change made, and how many references each object is left with."""
    import sys

    from pawnstar.core import sample
    from pawnstar.core.piece import Piece
    from pawnstar.core.square import Square
    from pawnstar.core.words import Words

    chance = random.Random(seed)
    cells = [*sample.CELLS, *(sample.Cell(number) for number in range(4, 8))]
    rows = [cell.row for cell in cells]
    tables = [Words(4), Words(4, memoryview(bytearray(32)))]

    def number(bits, signed=True):
        # mypyc signals errors with -113 and 239, and CPython's digits have 30 bits.
        edges = [0, 1, 239, (1 << bits) - 1, 0x0101_0101_0101_0101 % (1 << bits)]
        edges += [-113, -(1 << bits)] * signed
        size = chance.getrandbits(chance.randint(1, bits)) * chance.choice([1, -1][: 1 + signed])
        return chance.choice([size, chance.choice(edges)])

    makers = {
        "i64": lambda: number(60),
        "u64": lambda: number(64, signed=False),
        "i32": lambda: number(31),
        "i16": lambda: number(15),
        "truth": lambda: chance.random() < 0.5,
        "square": lambda: chance.choice([Square.A1, chance.choice(list(Square))]),
        "piece": lambda: chance.choice(list(Piece)),
        "cell": lambda: chance.choice(cells),
        "row": lambda: chance.choice(rows),
        "pair": lambda: (number(60), number(60)),
        "holder": lambda: (chance.choice(cells), number(60)),
        "maybe_u64": lambda: chance.choice([None, number(64, signed=False)]),
        "maybe_i64": lambda: chance.choice([None, number(60)]),
        "maybe_cell": lambda: chance.choice([None, *cells]),
        "wide": lambda: chance.choice(list(sample.Wide)),
        "big": lambda: number(90),
        "anything": lambda: number(60),
        "listed": lambda: [number(64, signed=False), number(64, signed=False)],
        "words": lambda: chance.choice(tables),
    }

    def plain(value):
        if isinstance(value, sample.Cell):
            following = value.next and value.next.number
            fields = [value.number, value.word, value.maybe, value.square, following, value.row]
            return plain(fields)
        if value is None or isinstance(value, int):
            return None if value is None else int(value)
        return [plain(each) for each in value]

    for signature in sample.SIGNATURES.split():
        name, *kinds = signature.split(",")
        for _ in range(12):
            result = plain(getattr(sample, name)(*(makers[kind]() for kind in kinds)))
            words = [table.read(place) for table in tables for place in range(4)]
            print(name, result, plain([*cells, *sample.CELLS, *words]))
            print(name, "references", [sys.getrefcount(cell) for cell in cells])
