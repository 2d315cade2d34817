"""Fit the two numbers of pawnstar/thinking/outlook.py to the engine's games against itself.

It reads the games.pgn of scripts/match.py, in which each move carries its score, and finds the
curve under which the games' results are likeliest. Use the net that played them.
"""

import argparse
import itertools
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import chess.pgn

from pawnstar import Engine
from pawnstar.system.text import printable
from pawnstar.thinking.outlook import win_chance

RESULTS: Final = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}
LARGEST_LEAD: Final = 6  # pawns; beyond it, every curve says the same


def observations(path: Path, pawn_value: int) -> Iterator[tuple[float, int]]:
    """Each move's lead in pawns, and how the game ended (1, 0 or -1), both for its mover."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            result = RESULTS.get(game.headers["Result"])
            white = game.turn()
            for node in game.mainline():
                # python-chess 2 has a list of comments where 1.11 has one.
                comment = "".join(getattr(node, "comments", None) or getattr(node, "comment", ""))
                score = re.match(r"[-+]?\d+\.\d+(?=/)", comment)
                if score and result is not None:
                    pawns = round(100 * float(score[0]) / pawn_value * 20) / 20
                    if abs(pawns) <= LARGEST_LEAD:
                        yield pawns, result if white else -result
                white = not white


def fit(counts: Counter[tuple[float, int]]) -> tuple[float, float]:
    """Two numbers to two places are few enough to try them all."""

    def surprise(curve: tuple[float, float]) -> float:
        total = 0.0
        for (pawns, result), count in counts.items():
            win, loss = win_chance(pawns, *curve), win_chance(-pawns, *curve)
            total -= count * math.log(max((1 - win - loss, win, loss)[result], 1e-9))
        return total

    leads, spreads = ([step / 50 for step in range(1, most)] for most in (150, 100))
    return min(itertools.product(leads, spreads), key=surprise)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a match's games.pgn")
    path = parser.parse_args().games
    try:
        with Engine() as engine:
            counts = Counter(observations(path, engine.pawn_value))
        if not counts:
            raise ValueError(f"{path} has no finished game with scores in its comments")
    except (OSError, ValueError) as error:
        sys.exit(f"fit_outlook.py: {printable(str(error))}")
    lead, spread = fit(counts)
    print(f"{counts.total():,} moves: EVEN_ODDS_LEAD = {lead}, SPREAD = {spread}")


if __name__ == "__main__":
    main()
