"""Check how the engine plays endings without tables, or write won ones for a match.

The positions are drawn at random, and Syzygy tables say what each is worth. It counts the draws
that are shown as over a pawn, and the wins that one move throws away, beside another engine's at
the same nodes. The exit status is 0 if both are few enough, 1 if not, and 2 if the check could not
be made.
"""

import argparse
import random
import sys
from collections.abc import Iterator
from itertools import combinations_with_replacement, islice
from pathlib import Path
from typing import Final

import chess
import chess.engine
import chess.syzygy
from chess.engine import SimpleEngine

from pawnstar.lab.match.arguments import engine_command
from pawnstar.lab.match.settings import MatchError
from pawnstar.system.flags import whole_number
from pawnstar.system.text import printable

MEN: Final = "QRBNP"
PAIRS: Final = list(combinations_with_replacement(MEN, 2))
KINDS: Final = ["KPvK", *(f"K{a}{b}vK" for a, b in PAIRS), *(f"K{a}vK{b}" for a, b in PAIRS)]
MOST_MISJUDGED: Final = 0.02
MOST_EXTRA_THROWN: Final = 0.03  # of any kind, beyond what the other engine throws away
MOST_TRIES: Final = 20_000


def positions(
    tables: chess.syzygy.Tablebase, kind: str, result: int, chance: random.Random
) -> Iterator[chess.Board]:
    """With this result for the side to move. One that a capture settles at once is no test."""
    first, second = kind.split("v")
    for _ in range(MOST_TRIES):
        board = chess.Board(None)
        colour = chance.choice(chess.COLORS)
        board.turn = chance.choice(chess.COLORS)
        men = first + second.lower() if colour else first.lower() + second
        for man, square in zip(men, chance.sample(chess.SQUARES, len(men)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        is_open = board.is_valid() and not board.is_game_over()
        is_quiet = is_open and not any(board.generate_legal_captures())
        if is_quiet and tables.probe_wdl(board) == result:
            yield board


def check(tables: chess.syzygy.Tablebase, chance: random.Random, given: argparse.Namespace) -> bool:
    limit, misjudged, draws, is_sound = chess.engine.Limit(nodes=given.nodes), 0, 0, True

    def is_misjudged(board: chess.Board) -> bool:
        score = ours.analyse(board, limit, game=object())["score"].relative
        return abs(score.score(mate_score=100_000)) > 100

    def throws_away(engine: SimpleEngine, board: chess.Board) -> bool:
        after = board.copy()
        after.push(engine.play(board, limit, game=object()).move or chess.Move.null())
        return tables.probe_wdl(after) != -2

    print("kind     draws  over a pawn  wins  thrown away  by the other")
    with (
        SimpleEngine.popen_uci(engine_command(given.engine)) as ours,
        SimpleEngine.popen_uci(engine_command(given.other)) as other,
    ):
        for kind in given.kinds.split():
            drawn, won = (
                [*islice(positions(tables, kind, each, chance), given.count)] for each in (0, 2)
            )
            shown = [board for board in drawn if is_misjudged(board)]
            lost, theirs = ([b for b in won if throws_away(engine, b)] for engine in (ours, other))
            print(
                f"{kind:8}{len(drawn):6}{len(shown):13}{len(won):6}{len(lost):13}{len(theirs):14}"
            )
            for board in [*shown[:2], *lost[:2]]:
                print(f"{'':8}{board.epd()}", flush=True)
            misjudged, draws = misjudged + len(shown), draws + len(drawn)
            is_sound &= len(lost) <= len(theirs) + MOST_EXTRA_THROWN * len(won)
    print(f"{misjudged} of {draws} drawn positions show over a pawn")
    return is_sound and misjudged <= MOST_MISJUDGED * draws


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("tables", type=Path, help="a folder of the three- and four-man tables")
    add("--engine", default="pawnstar", help="its command")
    add("--other", default="stockfish", help="the command of the one to compare with")
    add("--kinds", default=" ".join(KINDS), help="such as 'KRvKB KPvK' (default: all)")
    add("--count", type=whole_number(1, 10_000), default=100, help="positions of each kind")
    add("--nodes", type=whole_number(1, 10**9), default=30_000)
    add("--seed", type=whole_number(0, 10**15), default=1)
    add("--won", action="store_true", help="only print won positions, for pawnstar match --endings")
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
            return 0 if arguments.won or check(tables, chance, arguments) else 1
    except (OSError, ValueError, KeyError, MatchError, chess.engine.EngineError) as error:
        print(f"check_endings.py: {printable(str(error))}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
