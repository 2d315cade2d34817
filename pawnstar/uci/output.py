"""The engine's findings as UCI text, in the original's layout."""

from pawnstar.core.flags import COUNTING
from pawnstar.position import Position, board_of
from pawnstar.search.base import Search
from pawnstar.search.messages import Info
from pawnstar.thinking.search_manager import CurrentMove
from pawnstar.thinking.wdl import in_centipawns, win_draw_loss
from pawnstar.values import Score, unpack


def info_lines(
    info: Info, position: Position, search: Search, numbered: bool = False, wdl: bool = False
) -> str:
    lines = []
    for number, line in enumerate(info.variations, start=1):
        shown = Score(in_centipawns(line, search.uci_pawn()))
        score = score_text(shown) if line.moves else f"score {shown}"
        if wdl:
            chances = win_draw_loss(line, search.evaluator.pawn_value, board_of(position))
            score += " wdl " + " ".join(map(str, chances))
        if not line.moves:
            return f"info depth 0 {score}"
        pv = " ".join(str(unpack(move, position.chess960)) for move in line.moves)
        lines.append(
            f"info depth {info.depth:2} seldepth {max(info.seldepth, 1):2} "
            + (f"multipv {number} " if numbered else "")
            + f"{score} {effort_text(info.time, info.nodes)} "
            + f"hashfull {search.table.permille_full():3} pv {pv}"
        )
    return "\n".join(lines)


def score_text(score: Score) -> str:
    return f"score cp {score.value:4}" if score.mate is None else f"score mate {score.mate:2}"


def effort_text(seconds: float, nodes: int) -> str:
    return f"time {int(1000 * seconds):5} nodes {nodes:8} nps {per_second(nodes, seconds):7}"


def per_second(nodes: int, seconds: float) -> int:
    return int(nodes / max(seconds, 0.001))


def current_move_line(current: CurrentMove, chess960: bool) -> str:
    return (
        f"info depth {current.depth:2} currmove {unpack(current.move, chess960)} "
        f"currmovenumber {current.move_number} {effort_text(current.time, current.nodes)}"
    )


def bestmove_line(info: Info | None = None, chess960: bool = False) -> str:
    moves = [unpack(move, chess960) for move in info.variations[0].moves[:2]] if info else []
    return "bestmove " + (" ponder ".join(map(str, moves)) or "0000")


def counter_block(counts: dict[str, int]) -> str:
    rows = [f"{name:40}{count:10}" for name, count in sorted(counts.items())]
    if not COUNTING:
        rows = ["info string this build has its counters compiled out"]
    return "\n".join([f"{'*' * 21} DEBUGX {'*' * 21}", *rows, "*" * 50])
