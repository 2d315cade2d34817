"""The engine's findings as UCI text, in the original's layout."""

from collections.abc import Callable

from pawnstar.core.flags import COUNTING
from pawnstar.thinking.outlook import in_centipawns
from pawnstar.thinking.searcher import Searcher
from pawnstar.thinking.task import Activity
from pawnstar.values import Result, Score, unpack


def info_lines(
    result: Result,
    searcher: Searcher,
    numbered: bool = False,
    outlook: Callable[[Score], tuple[int, int, int]] | None = None,
) -> str:
    lines = []
    for number, line in enumerate(result.lines, start=1):
        shown = line.score
        if searcher.last_search == "modern":  # the original keeps to its evaluator's own units
            shown = in_centipawns(shown, searcher.evaluator.pawn_value)
        score = score_text(shown) if line.pv else f"score {shown}"
        if outlook is not None:
            score += " wdl " + " ".join(map(str, outlook(line.score)))
        if not line.pv:
            return f"info depth 0 {score}"
        lines.append(
            f"info depth {result.depth:2} seldepth {max(result.selective_depth, 1):2} "
            + (f"multipv {number} " if numbered else "")
            + f"{score} {effort_text(result.time, result.nodes)} "
            + f"hashfull {searcher.table.permille_full():3} pv {' '.join(map(str, line.pv))}"
        )
    return "\n".join(lines)


def score_text(score: Score) -> str:
    return f"score cp {score.value:4}" if score.mate is None else f"score mate {score.mate:2}"


def effort_text(seconds: float, nodes: int) -> str:
    return f"time {int(1000 * seconds):5} nodes {nodes:8} nps {per_second(nodes, seconds):7}"


def per_second(nodes: int, seconds: float) -> int:
    return int(nodes / max(seconds, 0.001))


def activity_line(activity: Activity, chess960: bool) -> str:
    return (
        f"info depth {activity.depth:2} currmove {unpack(activity.move, chess960)} "
        f"currmovenumber {activity.move_number} {effort_text(activity.time, activity.nodes)}"
    )


def bestmove_line(result: Result | None) -> str:
    if result is None or not result.pv:
        return "bestmove 0000"
    return f"bestmove {result.pv[0]}" + (f" ponder {result.pv[1]}" if len(result.pv) > 1 else "")


def counter_block(counts: dict[str, int]) -> str:
    rows = [f"{name:40}{count:10}" for name, count in sorted(counts.items())]
    if not COUNTING:
        rows = ["info string this build has its counters compiled out"]
    return "\n".join([f"{'*' * 21} DEBUGX {'*' * 21}", *rows, "*" * 50])
