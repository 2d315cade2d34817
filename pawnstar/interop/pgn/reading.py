"""Reading one game. What cannot be understood is named, and never passed over."""

import re
from typing import Final

from pawnstar.interop.epd import position_in_any_dialect
from pawnstar.interop.pgn.movetext import read_movetext
from pawnstar.interop.pgn.record import ROSTER, Game
from pawnstar.interop.pgn.splitting import GameText
from pawnstar.interop.pgn.tokens import FORFEIT, MOVE_NUMBER, TOKEN, Token, result_of
from pawnstar.notation.fen import START_FEN
from pawnstar.position import Position
from pawnstar.system.text import quoted

ORDINARY: Final = re.compile(r"|\?|standard|normal|chess|classical|fromposition|wild/[0-8]a?")
CHESS960: Final = re.compile("(chess)?960|fischerr?andom(chess)?|frc|freestyle")
SPELLINGS: Final = {name.lower(): name for name in (*ROSTER, "FEN", "SetUp", "Variant")}
NO_RESULT: Final = ("", "?", "*")


def read_game(source: GameText, chess960: bool = False) -> Game:
    tokens = [token for token in TOKEN.finditer(source.text) if token.lastgroup != "escape"]
    tags = {
        SPELLINGS.get(token["name"].lower(), token["name"]): unescaped(token["value"])
        for token in tokens
        if token["name"]
    }
    players = f"{tags['White']} - {tags['Black']}, " if {"White", "Black"} <= set(tags) else ""
    name = f"game {source.number} ({players}line {source.line})"
    if source.is_too_long:
        raise ValueError(f"{name} is over the limit of 1 MiB, and is left out")
    stated = tags.get("Result", "").strip()
    tokens = [token for token in tokens if not token["name"]]
    if stated not in NO_RESULT and not result_of(stated):
        tokens = without_odd_result(tokens, stated)
    try:
        game = Game(tags, starting_position(tags, chess960))
        read_movetext(game, tokens)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    tags["Result"] = game.marker if stated in NO_RESULT else result_of(stated) or stated
    if game.start.chess960:
        tags.setdefault("Variant", "Chess960")
    game.notices = [f"{name}: {notice}" for notice in game.notices]
    return game


def read_moves(text: str, chess960: bool = False) -> Game:
    """A game that someone has typed or pasted. All of its main line must be played."""
    game = read_game(GameText(1, 1, text), chess960)
    if game.unplayed:
        raise ValueError(game.notices[-1].rpartition("kept as a comment: ")[2])
    return game


def unescaped(value: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", value)


def without_odd_result(tokens: list[Token], stated: str) -> list[Token]:
    """A forfeit's moves end as its tag does: in 0-0, which is not castling, or in +/-."""
    words = [token for token in tokens if token.lastgroup == "word"]
    for start in range(max(0, len(words) - len(stated)), len(words)):
        ending = "".join(word[0] for word in words[start:])
        is_numbered = start > 0 and MOVE_NUMBER.fullmatch(words[start - 1][0])
        if not is_numbered and (ending == stated.replace(" ", "") or FORFEIT.fullmatch(ending)):
            return [token for token in tokens if token not in words[start:]]
    return tokens


def starting_position(tags: dict[str, str], chess960: bool) -> Position:
    variant = tags.get("Variant", "").strip()
    if CHESS960.fullmatch(key := variant.lower().replace(" ", "")):
        chess960 = True
    elif not ORDINARY.fullmatch(key):
        raise ValueError(f"the variant {quoted(variant)} is neither chess nor Chess960")
    return position_in_any_dialect(tags.get("FEN", "").strip() or START_FEN, chess960)
