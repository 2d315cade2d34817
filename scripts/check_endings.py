"""Check how the engine judges drawn endings without tables, or write won ones for a match.

The positions are drawn at random, and Syzygy tables say what each is worth. See docs/strength.md.
The exit status is 0 if the check could be made, and 2 if not.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Final

import chess
import chess.engine
import chess.syzygy

from pawnstar.lab.match.arguments import engine_command
from pawnstar.lab.match.settings import MatchError
from pawnstar.system.flags import whole_number
from pawnstar.system.text import printable

# Those in which one side looks well ahead, and often is not.
HARD_KINDS: Final = (
    "KPvK KPPvK KBPvK KNPvK KNNvK KBBvK KPvKP KBvKP KNvKP KRvKP KQvKP KRvKB KRvKN KRvKR KQvKQ"
)
MOST_TRIES: Final = 200_000


def positions(
    tables: chess.syzygy.Tablebase, kind: str, result: int, chance: random.Random
) -> Iterator[chess.Board]:
    """With this result for the side to move. One that a capture settles at once is no test."""
    first, second = kind.split("v")
    for _ in range(MOST_TRIES):
        board = chess.Board(None)
        colour = chance.choice(chess.COLORS)
        board.turn = colour if result else chance.choice(chess.COLORS)
        men = first + second.lower() if colour else first.lower() + second
        for man, square in zip(men, chance.sample(chess.SQUARES, len(men)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        is_open = board.is_valid() and not board.is_game_over()
        is_quiet = is_open and not any(board.generate_legal_captures())
        if is_quiet and tables.probe_wdl(board) == result:
            yield board


def count_misjudged(
    tables: chess.syzygy.Tablebase, chance: random.Random, arguments: argparse.Namespace
) -> None:
    misjudged = total = 0
    with chess.engine.SimpleEngine.popen_uci(engine_command(arguments.engine)) as engine:
        for kind in arguments.kinds.split():
            for board in islice(positions(tables, kind, 0, chance), arguments.count):
                limit = chess.engine.Limit(nodes=arguments.nodes)
                score = engine.analyse(board, limit, game=object())["score"].relative
                total += 1
                if abs(score.score(mate_score=100_000)) > 100:
                    misjudged += 1
                    print(f"{kind:6} {board.epd():44} {score}", flush=True)
    print(f"{misjudged} of {total} drawn positions show over a pawn")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("tables", type=Path, help="a folder of the three- and four-man tables")
    add("--engine", default="pawnstar", help="its command")
    add("--kinds", default=HARD_KINDS, help="such as 'KRvKB KPvK'")
    add("--count", type=whole_number(1, 10_000), default=20, help="positions of each kind")
    add("--nodes", type=whole_number(1, 10**9), default=30_000)
    add("--seed", type=whole_number(0, 10**15), default=1)
    add("--won", action="store_true", help="only print won positions, for match.py --endings")
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    try:
        with chess.syzygy.open_tablebase(arguments.tables) as tables:
            for kind in arguments.kinds.split():
                if not chess.syzygy.is_tablename(kind, normalized=False):
                    raise ValueError(f"{kind!r} is not a kind of ending, such as KRvKB")
                if arguments.won:
                    for board in islice(positions(tables, kind, 2, chance), arguments.count):
                        print(board.epd())
            if not arguments.won:
                count_misjudged(tables, chance, arguments)
    except (OSError, ValueError, KeyError, MatchError, chess.engine.EngineError) as error:
        print(f"check_endings.py: {printable(str(error))}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
