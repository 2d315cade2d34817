"""Reading one game with python-chess, strictly: anything not understood is a `ValueError`.

python-chess gets tidied text and reports to a visitor of ours, so that its versions, which differ
in what they forgive and in how they keep comments, all give the same `Game`.
"""

import io
import re
from collections.abc import Iterator
from typing import Final

import chess
import chess.pgn

from pawnstar.interop.epd import position_in_any_dialect
from pawnstar.interop.pgn.record import Game, Ply, comment_words, number_label
from pawnstar.interop.pgn.splitting import GameText
from pawnstar.interop.pgn.tokens import TOKEN, plain_words, result_of
from pawnstar.notation.fen import START_FEN
from pawnstar.position import Position
from pawnstar.system.text import quoted
from pawnstar.values import Move

MAX_NESTING: Final = 100
ORDINARY: Final = re.compile(r"|\?|standard|normal|chess|classical|fromposition|wild/[0-8]a?")
CHESS960: Final = re.compile("(chess)?960|fischerr?andom(chess)?|frc|freestyle")


def read_game(source: GameText, chess960: bool = False) -> Game:
    tags: dict[str, str] = {}
    try:
        words = list(tidied(source.text, tags))
        game = Game(tags, starting_position(tags, chess960))
        variant = "Chess960" if game.start.chess960 else "Standard"
        if game.start.chess960:
            tags.setdefault("Variant", variant)
        header = [f'[Variant "{variant}"]', f'[FEN "{game.start.fen()}"]', ""]
        text = io.StringIO("\n".join([*header, *words, "*"]))
        chess.pgn.read_game(text, Visitor=lambda: Recorder(game))
    except ValueError as error:
        players = f"{tags['White']} - {tags['Black']}, " if {"White", "Black"} <= set(tags) else ""
        raise ValueError(f"game {source.number} ({players}line {source.line}): {error}") from None
    return game


def tidied(text: str, tags: dict[str, str]) -> Iterator[str]:
    """The movetext, in strict PGN. The tags and the result go into `tags`."""
    has_move = [False]  # for the main line, and for each variation that is open
    result = "*"
    for match in TOKEN.finditer(text):
        kind, token = match.lastgroup, match[0]
        if kind == "tag":
            if not match["name"]:
                raise ValueError(f'{quoted(token)} is not a tag, such as [White "Name"]')
            tags[match["name"]] = re.sub(r'\\(["\\])', r"\1", match["value"])
        elif kind == "comment":
            if token[0] == "{" and token[-1] != "}":
                raise ValueError(f"the comment {quoted(token[:40])} is never closed")
            yield " ".join(comment_words(token[1:-1] if token[0] == "{" else token[1:])) or "{}"
        elif kind == "bracket":
            follow_bracket(token, has_move)
            yield token
        elif kind == "word" and (ending := result_of(token)):
            if len(has_move) > 1:
                yield f"{{{ending}}}"
            else:
                result = ending
        elif kind == "word":
            words = plain_words(token)
            if words is None:
                raise ValueError(f"{quoted(token)} is not a move")
            has_move[-1] = has_move[-1] or any(word[0] != "$" for word in words)
            yield from words
    if len(has_move) > 1:
        raise ValueError("a variation is never closed")
    stated = result_of(tags.get("Result", ""))
    tags["Result"] = result if stated in (None, "*") else stated


def follow_bracket(bracket: str, has_move: list[bool]) -> None:
    if bracket == ")":
        has_move.pop()
        if not has_move:
            raise ValueError("a ) closes no variation")
    elif not has_move[-1]:
        raise ValueError("a variation opens before there is a move for it to replace")
    elif len(has_move) > MAX_NESTING:
        raise ValueError(f"variations are nested more than {MAX_NESTING} deep")
    else:
        has_move.append(False)


def starting_position(tags: dict[str, str], chess960: bool) -> Position:
    by_name = {name.lower(): value.strip() for name, value in tags.items()}
    variant = by_name.get("variant", "").lower().replace(" ", "")
    if CHESS960.fullmatch(variant):
        chess960 = True
    elif not ORDINARY.fullmatch(variant):
        raise ValueError(f"the variant {quoted(by_name['variant'])} is neither chess nor Chess960")
    return position_in_any_dialect(by_name.get("fen") or START_FEN, chess960)


class Recorder(chess.pgn.BaseVisitor[Game]):
    def __init__(self, game: Game) -> None:
        self.game = game
        self.depth = 0
        self.needs_number = True
        self.board, self.san = chess.Board(), ""

    def begin_parse_san(self, board: chess.Board, san: str) -> None:
        self.board, self.san = board, san

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        if self.depth:
            san = board.san(move)
            label = f"{self.label()} " if self.needs_number or board.turn else ""
            self.game.plies[-1].sidelines.append(label + san)
            self.needs_number = False
        elif move:
            self.game.plies.append(Ply(Move.from_uci(move.uci())))
        else:
            raise ValueError(f"move {self.label()} is a null move, in the main line")

    def visit_nag(self, nag: int) -> None:
        if self.depth:
            self.game.plies[-1].sidelines.append(f"${nag}")
        elif self.game.plies:
            self.game.plies[-1].nags.append(nag)
        else:
            self.game.comments.append(f"${nag}")

    def visit_comment(self, comment: str | list[str]) -> None:
        text = (comment if isinstance(comment, str) else " ".join(comment)).strip()
        self.needs_number = True
        if not self.game.plies:
            self.game.comments.append(text)
        elif self.game.plies[-1].sidelines:
            self.game.plies[-1].sidelines += comment_words(text)
        else:
            self.game.plies[-1].comments.append(text)

    def begin_variation(self) -> None:
        self.bracket("(", 1)

    def end_variation(self) -> None:
        self.bracket(")", -1)

    def bracket(self, word: str, step: int) -> None:
        self.game.plies[-1].sidelines.append(word)
        self.depth += step
        self.needs_number = True

    def label(self) -> str:
        return number_label(self.board.fullmove_number, self.board.turn)

    def handle_error(self, error: Exception) -> None:
        try:
            # Our own reader can say why, and what was possible.
            position = Position(self.board.fen(), chess960=self.board.chess960)
            reason = f"{self.san} is not SAN; it may stand for {position.san(self.san)}"
        except ValueError as explanation:
            reason = str(explanation)
        raise ValueError(f"{'in a variation, ' if self.depth else ''}{self.label()} {reason}")

    def result(self) -> Game:
        return self.game
