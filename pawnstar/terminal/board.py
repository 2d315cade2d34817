"""The board and the evaluation bar, as rows of text.

With colour, squares are painted. Without it White's men are capitals, the last move is in [ ] and
a king in check is between exclamation marks.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from rich.text import Text

from pawnstar.core.piece import KING, PIECE_LETTERS, WHITE, Side
from pawnstar.core.square import File, Rank, Square, file_of, rank_of, square_at
from pawnstar.position import Position
from pawnstar.terminal.console import Terminal
from pawnstar.values import Move

# Both sides get the solid glyphs, told apart by their colour. The selector keeps a pawn from
# turning into an emoji.
GLYPHS: Final = {"k": "♚", "q": "♛", "r": "♜", "b": "♝", "n": "♞", "p": "♟\ufe0e"}
LARGE_HEIGHT: Final = 18


@dataclass(frozen=True)
class Palette:
    squares: tuple[str, str]  # dark, light
    moved: tuple[str, str]
    check: str
    men: tuple[str, str]  # White's, Black's
    bar: tuple[str, str]


# The squares are middle tones, so that men of both colours stand out on either.
WOOD: Final = Palette(
    ("#8c6644", "#b9966b"),
    ("#7c8638", "#a6ad55"),
    "#cf3a30",
    ("#ffffff", "#000000"),
    ("#e4e4e4", "#4e4e4e"),
)
WOOD_IN_256_COLOURS: Final = Palette(
    ("color(95)", "color(137)"),
    ("color(100)", "color(142)"),
    "color(160)",
    ("color(231)", "color(16)"),
    ("color(254)", "color(239)"),
)
SIXTEEN_COLOURS: Final = Palette(
    ("blue", "cyan"),
    ("green", "green"),
    "red",
    ("bright_white", "black"),
    ("white", "bright_black"),
)


def palette_of(terminal: Terminal) -> Palette:
    palettes = {"truecolor": WOOD, "256": WOOD_IN_256_COLOURS}
    return palettes.get(terminal.color_system or "", SIXTEEN_COLOURS)


@dataclass(frozen=True)
class BoardPicture:
    terminal: Terminal
    position: Position
    bottom: Side
    last_move: Move | None = None
    is_large: bool = False

    def rows(self) -> list[Text]:
        """All of one width. The last has the files' letters."""
        files = list(File) if self.bottom is WHITE else list(reversed(File))
        ranks = list(reversed(Rank)) if self.bottom is WHITE else list(Rank)
        grid = [[square_at(file, rank) for file in files] for rank in ranks]
        rows = []
        for above, below in pairwise([None, *grid, None]):
            if self.is_large:
                rows.append(self.between(above, below))
            if below:
                label = (f"{rank_of(below[0]) + 1} ", "dim")
                rows.append(Text.assemble(label, *map(self.square, below)))
        letters = "".join(file.name.lower().center(self.width) for file in files)
        return [*rows, Text(f"  {letters}", "dim")]

    @property
    def width(self) -> int:
        return 5 if self.is_large else 3

    def between(self, above: list[Square] | None, below: list[Square] | None) -> Text:
        """Half blocks make a square two rows high, with its man in the middle."""
        row = Text("  ")
        for index in range(8):
            upper = self.paint(above[index]) if above else ""
            lower = self.paint(below[index]) if below else ""
            if not self.terminal.has_colour:
                row.append(" " * self.width)
            elif not self.terminal.has_unicode:
                row.append(" " * self.width, f"on {lower}" if lower else "")
            elif lower:
                row.append("▄" * self.width, f"{lower} on {upper or 'default'}")
            else:
                row.append("▀" * self.width, upper)
        return row

    def square(self, square: Square) -> Text:
        man = self.position.piece_at(square)
        letter = PIECE_LETTERS[man[1]] if man else " "
        shape = letter.upper() if man and man[0] is WHITE else letter
        if not self.terminal.has_colour:
            frame = "!!" if self.is_checked(square) else "[]" if self.has_moved(square) else "  "
            return Text(f"{frame[0]}{shape if man else '.'}{frame[1]}".center(self.width))
        if man and self.terminal.has_unicode:
            shape = GLYPHS[letter]
        margin = " " * (self.width // 2)
        ink = palette_of(self.terminal).men[man[0].value if man else 0]
        return Text(margin + shape + margin, f"{ink} on {self.paint(square)}")

    def paint(self, square: Square) -> str:
        palette = palette_of(self.terminal)
        if self.is_checked(square):
            return palette.check
        shades = palette.moved if self.has_moved(square) else palette.squares
        return shades[(file_of(square) + rank_of(square)) % 2]

    def has_moved(self, square: Square) -> bool:
        move = self.last_move
        return move is not None and square in (move.origin, move.target)

    def is_checked(self, square: Square) -> bool:
        position = self.position
        return position.is_check() and position.piece_at(square) == (position.side_to_move, KING)


def evaluation_bar(terminal: Terminal, chances: float, bottom: Side, height: int) -> list[Text]:
    """From the top. Each side's share of the bar, at its own end, is its share of the point."""
    share = chances if bottom is WHITE else 1 - chances
    near, far = (0, 1) if bottom is WHITE else (1, 0)
    colours = palette_of(terminal).bar
    rows = []
    for level in reversed(range(height)):
        eighths = max(0, min(8, round(8 * (share * height - level))))
        owner = near if eighths >= 4 else far
        if terminal.has_colour and terminal.has_unicode:
            rows.append(Text(" ▁▂▃▄▅▆▇█"[eighths] * 2, f"{colours[near]} on {colours[far]}"))
        elif terminal.has_colour:
            rows.append(Text("  ", f"on {colours[owner]}"))
        else:
            rows.append(Text(("█░" if terminal.has_unicode else "#:")[owner] * 2))
    return rows
