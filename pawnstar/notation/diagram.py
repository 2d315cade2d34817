"""Pictures of a board, from White's side."""

from typing import Final

from pawnstar.board.board import Board
from pawnstar.core.bitboard import LIGHT_SQUARES, bit
from pawnstar.core.square import File, Rank, Square, file_of, rank_of, square_at

# Both sides get the solid glyphs, told apart by their fill. The selector keeps a pawn from
# turning into an emoji.
GLYPHS: Final = {"k": "♚", "q": "♛", "r": "♜", "b": "♝", "n": "♞", "p": "♟\ufe0e"}
SQUARE_SIZE: Final = 40


def text_diagram(board: Board) -> str:
    rows = [" ".join(board.letter_on(square_at(file, rank)) for file in File) for rank in Rank]
    return "\n".join(reversed(rows))


def svg_diagram(board: Board) -> str:
    side = 8 * SQUARE_SIZE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" '
        f'viewBox="0 0 {side} {side}" font-size="34" text-anchor="middle">'
        + "".join(svg_square(board, square) for square in Square)
        + "</svg>"
    )


def svg_square(board: Board, square: Square) -> str:
    left, top = SQUARE_SIZE * file_of(square), SQUARE_SIZE * (7 - rank_of(square))
    shade = "#eed9b6" if bit(square) & LIGHT_SQUARES else "#b48a64"
    drawing = (
        f'<rect x="{left}" y="{top}" width="{SQUARE_SIZE}" height="{SQUARE_SIZE}" fill="{shade}"/>'
    )
    letter = board.letter_on(square)
    if letter != ".":
        fill = "white" if letter.isupper() else "black"
        drawing += (
            f'<text x="{left + SQUARE_SIZE // 2}" y="{top + 32}" fill="{fill}" stroke="black" '
            f'stroke-width="0.8">{GLYPHS[letter.lower()]}</text>'
        )
    return drawing
