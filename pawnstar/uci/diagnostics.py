"""The answers to the original's commands for looking inside the engine."""

from typing import Final

from pawnstar.position import Position, board_of
from pawnstar.thinking.book import Book
from pawnstar.values import unpack

HELP: Final = """\
uci          name the engine and list its options
isready      answer readyok
setoption    setoption name NAME value VALUE
ucinewgame   forget the last game
position     position (startpos | fen FEN) [moves e2e4 ...]
go           search: depth N, nodes N, movetime MS, wtime MS ..., mate N, infinite; or go perft N
stop         end the search and give its move
ponderhit    the move pondered on was played
quit         leave
eval         the evaluation as the original search sees it
nnue         the score of the original search's net
getboard     the position as a FEN
dbg          the counters of the last search
dbgclear     zero the counters
bookmoves    the book's moves in this position
freebook     drop the book
bench        bench [DEPTH]: search 16 positions and count the nodes
help         this list"""


def book_table(book: Book | None, position: Position) -> str:
    weights = {} if book is None else book.moves(board_of(position))
    rows = [
        f"{unpack(move, position.chess960)!s:6} {weight:5}" + ("" if weight else "  ? never played")
        for move, weight in sorted(weights.items(), key=lambda item: -item[1])
    ]
    return "\n".join(["MOVE   COUNT", *rows])
