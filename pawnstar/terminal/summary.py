"""A game's analysis at a glance: a plot of the winning chances, and each side's errors."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from rich.text import Text

from pawnstar.analysis.games import GameReport, MoveReport
from pawnstar.core.piece import Side
from pawnstar.system.text import printable
from pawnstar.terminal.console import Terminal

HALF_HEIGHT: Final = 3  # rows above the axis, and below it
MARGIN: Final = len("White ")
MARKS: Final = {"inaccuracy": "i", "mistake": "m", "blunder": "B"}
COLOURS: Final = {"inaccuracy": "cyan", "mistake": "yellow", "blunder": "bold red"}
PLURALS: Final = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}


def game_summary(report: GameReport, terminal: Terminal) -> list[Text]:
    white, black = (printable(report.tags.get(name, "?")) for name in ("White", "Black"))
    title = Text(f"Game {report.number}: {white} - {black}, {report.tags['Result']}", "bold")
    if not report.moves:
        return [title, Text("No moves."), Text()]
    if opening := report.tags.get("Opening"):
        title.append(f"  {printable(opening)}", "not bold")
    sides = [side_summary(report, side) for side in Side if report.accuracy(side) is not None]
    return [title, *plot(report.moves, terminal.width, terminal.has_unicode), *sides, Text()]


def side_summary(report: GameReport, side: Side) -> Text:
    counts = Counter(move.judgement for move in report.moves if move.side is side)
    line = Text(f"{side.name.title()}: accuracy {report.accuracy(side)}%")
    line.append(f", average centipawn loss {report.centipawn_loss(side)}\n")
    for name, mark in MARKS.items():
        line.append(" " * len("White: ") if name == "inaccuracy" else ", ")
        line.append(f"{counts[name]} {name if counts[name] == 1 else PLURALS[name]} ")
        line.append(f"({mark})", COLOURS[name])
    return line


def plot(moves: Sequence[MoveReport], width: int, has_unicode: bool) -> list[Text]:
    """Bars rise from the axis for White and hang for Black. Errors are marked on the axis."""
    room = max(10, width - MARGIN - 1)
    if len(moves) <= room:
        columns = [[move] for move in moves for _ in range(min(3, room // len(moves)))]
    else:
        edges = [column * len(moves) // room for column in range(room + 1)]
        columns = [list(moves[edges[column] : edges[column + 1]]) for column in range(room)]
    heights = [round((column[-1].advantage.chances - 0.5) * 4 * HALF_HEIGHT) for column in columns]
    rising, hanging, rule = (" ▄█", " ▀█", "─") if has_unicode else (" .#", " '#", "-")

    def row(label: str, level: int, sign: int, shapes: str) -> Text:
        cells = (shapes[max(0, min(2, sign * height - 2 * level))] for height in heights)
        return Text((label.ljust(MARGIN) + "".join(cells)).rstrip())

    axis, numbers = Text(" " * MARGIN), "move".ljust(MARGIN)
    step = 10 if moves[-1].number - moves[0].number > 20 else 5
    labelled = None
    for index, column in enumerate(columns):
        worst = max(column, key=lambda move: move.loss)
        if worst.judgement and (index == 0 or columns[index - 1] != column):
            axis.append(MARKS[worst.judgement], COLOURS[worst.judgement])
        else:
            axis.append(rule, "dim")
        number = column[-1].number
        if number // step != labelled and (not index or len(numbers) < MARGIN + index):
            labelled = number // step
            if index + len(str(number)) <= room:
                numbers = numbers.ljust(MARGIN + index) + str(number)
    top = HALF_HEIGHT - 1
    above = [row("White" * (level == top), level, 1, rising) for level in range(top, -1, -1)]
    below = [row("Black" * (level == top), level, -1, hanging) for level in range(HALF_HEIGHT)]
    return [*above, axis, *below, Text(numbers, "dim")]
