"""The tokens of PGN, in the spellings that programs and people use."""

import re
from typing import Final, TypeAlias

from pawnstar.notation.san import FIGURINES

Token: TypeAlias = re.Match[str]

# A value is read as the standard has it if it can be, and else up to the first quote of any kind.
TAG: Final = re.compile(
    r'\[\s*(?P<name>[A-Za-z0-9][\w+#=:-]*)\s*["“„]'
    r'(?P<value>(?:[^"\\\n]|\\.){0,4096}+(?=")|.{0,4096}?)["”“][^\S\n]*\]'
)
SPACED_RESULT: Final = r"(?:1 D 0|0 D 1|1/2 D 1/2|½ D ½)(?![-\w])".replace("D", "[-\u2013\u2014]")
TOKEN: Final = re.compile(
    r"(?P<comment>\{[^}]*\}?|;.*)"
    r"|(?P<escape>^%.*)"
    rf"|(?P<tag>{TAG.pattern}|\[[A-Za-z].*)"
    r"|(?P<bracket>[()])"
    rf"|(?P<word>{SPACED_RESULT}|"
    r"\$[0-9]+|(?:[18]\([NBRQ]\)|[^\s,{;()$\[])+|[$\[])",
    re.MULTILINE,
)
RESULTS: Final = {
    **{result: result for result in ("1-0", "0-1", "1/2-1/2", "*")},
    "1:0": "1-0",
    "0:1": "0-1",
    **dict.fromkeys(("½-½", "1/2", "0.5-0.5", "½:½"), "1/2-1/2"),
}
FORFEIT: Final = re.compile(r"[-+0][-:/\u2013]?[-+0]")  # 0-0, +/-, -:+ and the like
GLYPHS: Final = {
    "!": 1,
    "?": 2,
    "!!": 3,
    "??": 4,
    "!?": 5,
    "?!": 6,
    "□": 7,
    "=": 10,
    "∞": 13,
    "N": 146,
    "+=": 14,
    "+/=": 14,
    "⩲": 14,
    "=+": 15,
    "=/+": 15,
    "⩱": 15,
    "+/-": 16,
    "±": 16,
    "-/+": 17,
    "∓": 17,
    "+-": 18,
    "-+": 19,
}
MOVE_NUMBER: Final = re.compile(r"^[0-9]*[.…]+|^[0-9]+$")
MOVE: Final = re.compile(
    r"(?P<move>[NBRQKnrqkP]?[a-h]?[1-8]?[-x:]?[a-h][1-8](?:[=/]?[NBRQnbrq]|\([NBRQ]\))?"
    r"|[Oo]-?[Oo](?:-?[Oo])?|--|ZO|OOOO|@@@@)?"
    r"[+#]{0,2}?(?:e\.?p\.?)?[+#]{0,2}?(?P<mark>[!?]{0,2})"
    rf"(?P<glyph>{'|'.join(map(re.escape, GLYPHS))})?"
)


def result_of(word: str) -> str | None:
    return RESULTS.get(re.sub("[\u2013\u2014\u2212]", "-", word.replace(" ", "")))


def plain_words(word: str) -> list[str] | None:
    """A word of movetext as strict PGN has it, or None if it means nothing.

    python-chess passes over what it does not know, and so would read the German Sf3 as f3.
    """
    if re.fullmatch(r"\$[0-9]{1,3}", word):
        return [word]
    parts = MOVE.fullmatch(MOVE_NUMBER.sub("", word).translate(FIGURINES))
    if parts is None:
        return None
    nags = [f"${GLYPHS[sign]}" for sign in (parts["mark"], parts["glyph"]) if sign]
    return [plain_move(parts["move"]), *nags] if parts["move"] else nags


def plain_move(move: str) -> str:
    if move in ("--", "ZO", "OOOO", "@@@@"):
        return "--"
    if move[0] in "Oo":
        return "-".join(move.upper().replace("-", ""))
    move = re.sub("^P|[/()]", "", move).replace(":", "x")
    return move[0].upper() + move[1:] if move[0] in "nrqk" else move


def is_move(word: str) -> bool:
    return any(not each.startswith("$") for each in plain_words(word) or ())
