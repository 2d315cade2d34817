"""Writing verdicts into a game's PGN, in place of our earlier ones and beside everyone else's.

Our note is the [%eval] and what follows it in the same comment. Others' words go in comments of
their own, so that a later review cannot take them for ours.
"""

import re
from typing import Final

from pawnstar.analysis.games import MoveReport
from pawnstar.analysis.judgements import lost
from pawnstar.analysis.reasons import shown_line
from pawnstar.interop.pgn.record import Ply, comment_words, line_words
from pawnstar.position import Position

NAGS: Final = {"blunder": 4, "mistake": 2, "inaccuracy": 6}  # shown as ??, ? and ?!
MOVE_ASSESSMENTS: Final = range(1, 7)
EVALUATION: Final = re.compile(r"\[%eval\s[^\[\]]*\]")
COMMANDS_ONLY: Final = re.compile(r"(?:\[%[^\[\]]*\]|\s)*+")
VERDICT: Final = re.compile(r"\b(?:Inaccuracy|Mistake|Blunder)\b")
OUR_NOTE: Final = re.compile(
    rf"^{EVALUATION.pattern} "
    r"(?:(?P<verdict>Inaccuracy|Mistake|Blunder)\. \S+ was best|Pawnstar prefers \S+)\."
    r"(?: \((?:Allows|Loses|Misses) [-\w ]+\))?"
)
OUR_LINE: Final = re.compile(r"\( [^{}()$]+ \{ (?:[+-]?\d+\.\d\d|#-?\d+) \} \)")


def erase_our_notes(ply: Ply) -> None:
    """For a game that we have reviewed before. A line that someone has added to is theirs."""
    if not ply.comments or not (note := OUR_NOTE.match(ply.comments[0])):
        return
    ply.comments[0] = ply.comments[0][note.end() :]
    if note["verdict"] and (nag := NAGS[note["verdict"].lower()]) in ply.nags:
        ply.nags.remove(nag)
    ply.sidelines = [words for words in ply.sidelines if not OUR_LINE.fullmatch(" ".join(words))]


def annotate(ply: Ply, position: Position, report: MoveReport) -> None:
    kept = [text for comment in ply.comments if (text := EVALUATION.sub("", comment).strip())]
    note = []
    if report.advantage.mate != 0:
        note.append(f"[%eval {str(report.advantage).removeprefix('+')}]")
    if report.judgement:
        best = position.san(report.lines[0].pv[0])
        # Where someone has judged the move already, a second mark or verdict could clash with it.
        if any(nag in MOVE_ASSESSMENTS for nag in ply.nags) or any(map(VERDICT.search, kept)):
            note.append(f"Pawnstar prefers {best}.")
        else:
            note.append(f"{report.judgement.title()}. {best} was best.")
            ply.nags.insert(0, NAGS[report.judgement])
        if report.reason:
            note.append(f"({report.reason})")
        lines = [
            shown_line(position, line)
            for line in report.lines
            if line.pv[0] != ply.move and lost(report.side, line.advantage, report.advantage)
        ]
        if report.reason_line and report.reason_line not in lines:
            lines.append(report.reason_line)
        for line in lines:
            words = line_words(position, line.pv)
            ply.sidelines.append(["(", *words, *comment_words(str(line.advantage)), ")"])
    note += filter(COMMANDS_ONLY.fullmatch, kept)
    ply.comments = [" ".join(note), *(text for text in kept if not COMMANDS_ONLY.fullmatch(text))]
