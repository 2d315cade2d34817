"""A game's moves, comments and variations, played out on a board of python-chess.

Its own PGN reader passes over what it does not know, so the tokens are ours and only SAN is its.
Brackets that hold no move, as in the draw offer (=), or a move that cannot be played, become a
comment: nothing is lost, and the moves before do not suffer.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

import chess

from pawnstar.interop.pgn.record import Game, Ply, comment_words, number_label
from pawnstar.interop.pgn.tokens import Token, is_move, plain_words, result_of
from pawnstar.position import Position
from pawnstar.system.text import quoted
from pawnstar.values import Move

MAX_NESTING: Final = 100
FEWEST_PLIES_KEPT: Final = 6


@dataclass(frozen=True)
class Brackets:
    text: str  # as it was written, brackets and all
    items: list[Token | Brackets]

    def has_move(self) -> bool:
        return any(not isinstance(item, Brackets) and is_move(item[0]) for item in self.items)


def read_movetext(game: Game, tokens: list[Token]) -> None:
    """An error in the main line spoils a game only near its start. Later, the rest is a comment."""
    board, items = chess.Board(game.start.fen(), chess960=game.start.chess960), nested(tokens)
    for place, item in enumerate(items):
        try:
            read_item(game, board, item)
        except ValueError as error:
            if len(game.plies) < FEWEST_PLIES_KEPT:
                raise
            keep_as_comment(game, items[place:], error)
            return


def keep_as_comment(game: Game, rest: list[Token | Brackets], error: ValueError) -> None:
    """A board with sensors records the kings being put in the centre, to show the result."""
    words = [item.text if isinstance(item, Brackets) else item[0] for item in rest]
    if result := result_of(words[-1]):
        game.marker, words = result, words[:-1]
    game.plies[-1].sidelines.append(comment_words(text := " ".join(words)))
    game.notices.append(f"the rest, {quoted(text)}, is kept as a comment: {error}")
    game.unplayed = sum(map(is_move, words))


def read_item(game: Game, board: chess.Board, item: Token | Brackets) -> None:
    for kind, words in walk(board, [item], game.notices):
        ply, text = game.plies[-1] if game.plies else None, " ".join(words)
        if kind == "result":
            game.marker = text
        elif kind == "move":
            if not board.peek():
                board.pop()
                raise ValueError(f"move {label(board)} is a null move, in the main line")
            game.plies.append(Ply(Move.from_uci(board.peek().uci())))
        elif ply is None:
            game.comments.append(text)
        elif kind == "nag":
            ply.nags.append(int(text[1:]))
        elif kind == "variation":
            ply.sidelines.append(words)
        elif ply.sidelines:
            ply.sidelines.append(comment_words(text))
        else:
            ply.comments.append(text)


def nested(tokens: list[Token]) -> list[Token | Brackets]:
    levels: list[list[Token | Brackets]] = [[]]
    starts: list[int] = []
    for token in tokens:
        if token.lastgroup == "tag":
            raise ValueError(f'{quoted(token[0])} is not a tag, such as [White "Name"]')
        if token[0].startswith("{") and not token[0].endswith("}"):
            raise ValueError(f"the comment {quoted(token[0][:40])} is never closed")
        if token[0] == "(":
            if len(starts) == MAX_NESTING:
                raise ValueError(f"variations are nested more than {MAX_NESTING} deep")
            starts.append(token.start())
            levels.append([])
        elif token[0] == ")":
            if not starts:
                raise ValueError("a ) closes no variation")
            items = levels.pop()
            levels[-1].append(Brackets(token.string[starts.pop() : token.end()], items))
        else:
            levels[-1].append(token)
    if starts:
        raise ValueError("a variation is never closed")
    return levels[0]


def walk(
    board: chess.Board, items: list[Token | Brackets], notices: list[str]
) -> Iterator[tuple[str, list[str]]]:
    """Play one line on `board`, giving the kind and the words of each thing in it."""
    for item in items:
        if isinstance(item, Brackets):
            words = variation(board, item, notices) if item.has_move() else None
            yield ("variation", words) if words else ("comment", item.text.split())
        elif item.lastgroup == "comment":
            yield "comment", (item[0][1:-1] if item[0][0] == "{" else item[0][1:]).split()
        elif result := result_of(item[0]):
            yield "result", [result]
        elif (words := plain_words(item[0])) is None:
            raise ValueError(f"{quoted(item[0])} is not a move")
        else:
            for word in words:
                yield ("nag", [word]) if word[0] == "$" else ("move", play(board, word))


def variation(board: chess.Board, brackets: Brackets, notices: list[str]) -> list[str] | None:
    """The words of a variation on the last move, or None and a notice if it cannot be played."""
    written, inner_notices = ["("], list[str]()
    try:
        if not board.move_stack:
            raise ValueError("there is no move before it to replace")
        board = board.copy(stack=1)
        board.pop()
        needs_number = True
        for kind, words in walk(board, brackets.items, inner_notices):
            if kind == "move":
                written.append(" ".join(words) if needs_number or not board.turn else words[1])
            else:
                is_text = kind in ("comment", "result")
                written += comment_words(" ".join(words)) if is_text else words
            needs_number = needs_number if kind == "nag" else kind != "move"
    except ValueError as error:
        text = quoted(" ".join(brackets.text.split()))
        notices.append(f"the variation {text} is kept as a comment: {error}")
        return None
    notices += inner_notices
    return [*written, ")"]


def play(board: chess.Board, san: str) -> list[str]:
    """Make the move, and give its number and its strict SAN."""
    try:
        return [label(board), board.san_and_push(board.parse_san(san))]
    except ValueError:
        try:
            # Our own reader can say why, and what was possible.
            position = Position(board.fen(), chess960=board.chess960)
            reason = f"{san} is not SAN; it may stand for {position.san(san)}"
        except ValueError as explanation:
            reason = str(explanation)
        raise ValueError(f"{label(board)} {reason}") from None


def label(board: chess.Board) -> str:
    return number_label(board.fullmove_number, board.turn)
