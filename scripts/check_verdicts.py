"""Compare the verdicts of `pawnstar analyse` with another engine's, by Lichess's thresholds.

See docs/analyse.md. The exit status is 0 if both targets are met, 1 if not, and 2 if the check
could not be made.
"""

import argparse
import io
import math
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

from check_book import MATE_SCORE, Analysis, analyse_all, status_of
from pawnstar import Limits
from pawnstar.analysis import GameReport, analyse_games
from pawnstar.analysis.searches import USUAL_LIMITS
from pawnstar.system.flags import whole_number

GAMES = Path(__file__).parents[1] / "tests" / "reference" / "weak-games.pgn"
VERDICTS = ("blunder", "mistake", "inaccuracy", "fine")
MARKED = VERDICTS[:2]
LEAST_FOUND = 0.95
MOST_FALSE = 0.05


def reference_verdict(before: int, after: int) -> str:
    """From the mover's centipawns. It is written apart from the judging that it is to check."""
    had_mate, has_mate = before > MATE_SCORE / 2, after > MATE_SCORE / 2
    was_mated, is_mated = before < -MATE_SCORE / 2, after < -MATE_SCORE / 2
    if has_mate or was_mated:
        return "fine"
    if had_mate or is_mated:
        lead = after if had_mate else -before
        return "inaccuracy" if lead > 999 else "mistake" if lead > 700 else "blunder"
    fall = math.tanh(0.00184104 * before) - math.tanh(0.00184104 * after)
    return VERDICTS[sum(fall < least for least in (0.3, 0.2, 0.1))]


def fens_of(report: GameReport) -> list[str]:
    game = chess.pgn.read_game(io.StringIO(report.pgn))
    if report.error or game is None:
        raise ValueError(report.error)
    return [node.board().fen() for node in (game, *game.mainline())]


def verdicts(report: GameReport, analyses: dict[str, Analysis]) -> Iterator[tuple[str, str, bool]]:
    """Theirs and ours, for each move, and whether they see a mate on either side of it."""
    fens = fens_of(report)
    for ply, move in enumerate(report.moves):
        before, after = analyses[fens[ply]], analyses[fens[ply + 1]]
        is_best = str(move.move) == before.best_move
        theirs = "fine" if is_best else reference_verdict(before.score, -after.score)
        has_mate = max(abs(before.score), abs(after.score)) > MATE_SCORE / 2
        yield theirs, move.judgement or "fine", has_mate


def check(given: argparse.Namespace) -> int:
    limits = Limits(nodes=given.our_nodes) if given.our_nodes else USUAL_LIMITS
    reports, seconds, began = [], [], time.process_time()
    for report in analyse_games(given.games, limits):
        reports.append(report)
        seconds.append(time.process_time() - began)
        began = time.process_time()
    fens = dict.fromkeys(fen for report in reports for fen in fens_of(report))
    analyses = analyse_all(list(fens), given.engine, given.nodes, given.cache)
    moves = [each for report in reports for each in verdicts(report, analyses)]
    counts = Counter((theirs, ours) for theirs, ours, _ in moves)
    print(f"{'theirs; ours:':<14}" + "".join(f"{name:>11}" for name in VERDICTS))
    for theirs in VERDICTS:
        print(f"{theirs:<14}" + "".join(f"{counts[theirs, ours]:>11,}" for ours in VERDICTS))
    blunders = sum(counts["blunder", ours] for ours in VERDICTS)
    found = sum(counts["blunder", ours] for ours in MARKED)
    marks = sum(counts[theirs, ours] for theirs in VERDICTS for ours in MARKED)
    false = sum(counts["fine", ours] for ours in MARKED)
    if not blunders:
        raise ValueError(f"{given.games} has no blunders to find")
    print(f"their blunders that get ? or ??: {found} of {blunders}, {found / blunders:.1%}")
    mates = [ours in MARKED for theirs, ours, has_mate in moves if has_mate and theirs == "blunder"]
    print(f"  among those that allow or miss a mate: {sum(mates)} of {len(mates)}")
    print(f"our ? and ?? on fine moves: {false} of {marks}, {false / max(1, marks):.1%}")
    print(
        f"{len(reports)} games, {counts.total():,} plies. Processor time: "
        f"{80 * sum(seconds) / counts.total():.1f} s for 40 moves, {max(seconds):.1f} s at most"
    )
    return 0 if found >= LEAST_FOUND * blunders and false <= MOST_FALSE * marks else 1


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add, count = parser.add_argument, whole_number(1, 10**12)
    add("games", nargs="?", type=Path, default=GAMES, help="default: 24 games of weak levels")
    add("--engine", default="stockfish", metavar="COMMAND", help="default: %(default)s")
    add("--nodes", type=count, default=250_000, help="for that engine (default: %(default)s)")
    add("--our-nodes", type=count, metavar="NODES", help="for the review (default: its own)")
    add("--cache", type=Path, metavar="FILE", help="keep that engine's searches here")
    return status_of(check, parser.parse_args(arguments), "check_verdicts.py")


if __name__ == "__main__":
    sys.exit(main())
