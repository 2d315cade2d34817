"""Fit the engine's centipawns to another engine's, whose scale GUIs and adjudicators expect.

Both search positions from a file of games. The slope is the geometric mean of the two regressions,
since either engine's score is as noisy as the other's. See docs/strength.md.
"""

import argparse
import math
import random
import statistics
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Final

import chess
import chess.engine
import chess.pgn
from chess.engine import SimpleEngine

from pawnstar.evaluation.scale import TYPICAL_LEAD
from pawnstar.lab.match.arguments import engine_command
from pawnstar.lab.match.settings import MatchError
from pawnstar.system.flags import whole_number
from pawnstar.system.text import printable

LARGEST_SCORE: Final = 400


def positions(path: Path, chance: random.Random) -> Iterator[chess.Board]:
    """One from each game, as those of one game are alike."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            if nodes := list(game.mainline())[:-1]:
                yield chess.Board(chance.choice(nodes).board().fen())


def scores(
    boards: Iterator[chess.Board], ours: SimpleEngine, theirs: SimpleEngine, nodes: int
) -> Iterator[tuple[int, int]]:
    def score(engine: SimpleEngine, board: chess.Board) -> int:
        info = engine.analyse(board, chess.engine.Limit(nodes=nodes), game=object())
        return info["score"].relative.score(mate_score=100_000)

    for board in boards:
        if abs(reference := score(theirs, board)) > LARGEST_SCORE:
            continue
        # A mate that only we have seen says nothing of the scale.
        if abs(own := score(ours, board)) <= 4 * LARGEST_SCORE:
            yield own, reference


def slope(pairs: list[tuple[int, int]]) -> float:
    """Of the first on the second, through zero."""
    return math.sqrt(sum(own**2 for own, _ in pairs) / sum(other**2 for _, other in pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a PGN file, such as a match's games.pgn")
    parser.add_argument("--engine", default="pawnstar", help="its command")
    parser.add_argument("--reference", default="stockfish", help="the other engine's command")
    parser.add_argument("--count", type=whole_number(2, 100_000), default=400, help="positions")
    parser.add_argument("--nodes", type=whole_number(1, 10**9), default=50_000)
    arguments = parser.parse_args()
    try:
        with (
            SimpleEngine.popen_uci(engine_command(arguments.engine)) as ours,
            SimpleEngine.popen_uci(engine_command(arguments.reference)) as theirs,
        ):
            boards = positions(arguments.games, random.Random(1))
            pairs = list(islice(scores(boards, ours, theirs, arguments.nodes), arguments.count))
        if len(pairs) < 2:
            raise ValueError(f"{arguments.games} has too few games")
        agreement = statistics.correlation(*zip(*pairs, strict=True))
    except (OSError, ValueError, MatchError, chess.engine.EngineError) as error:
        sys.exit(f"fit_scale.py: {printable(str(error))}")
    print(f"{len(pairs)} positions: slope {slope(pairs):.2f}, correlation {agreement:.2f}")
    print(f"for a slope of 1: TYPICAL_LEAD = {TYPICAL_LEAD / slope(pairs):.2f}")


if __name__ == "__main__":
    main()
