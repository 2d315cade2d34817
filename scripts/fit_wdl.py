"""Fit the curves of pawnstar/thinking/wdl.py to the engine's games against itself.

It reads the games.pgn of `pawnstar match`, in which each move carries its score, and finds the
curves under which the games' results are likeliest.
"""

import argparse
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

import chess.pgn

from pawnstar.notation.fen import parse_fen
from pawnstar.system.text import printable
from pawnstar.thinking.wdl import BARE_CURVE, FULL_CURVE, Curve, material_of, win_chance

RESULTS: Final = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}
LARGEST_LEAD: Final = 6  # pawns; beyond it, every curve says the same


class Observation(NamedTuple):
    """Of one move, for its mover."""

    pawns: float
    material: int
    result: int  # 1, 0 or -1


def observations(path: Path) -> Iterator[Observation]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            result, board = RESULTS.get(game.headers["Result"]), game.board()
            for node in game.mainline():
                # python-chess 2 has a list of comments where 1.11 has one.
                comment = "".join(getattr(node, "comments", None) or getattr(node, "comment", ""))
                score = re.match(r"[-+]?\d+\.\d+(?=/)", comment)
                if score and result is not None and abs(float(score[0])) <= LARGEST_LEAD:
                    material = material_of(parse_fen(board.fen(), board.chess960)[0])
                    pawns = round(float(score[0]) * 20) / 20
                    yield Observation(pawns, material, result if board.turn else -result)
                board.push(node.move)


def fit(counts: Counter[Observation]) -> tuple[Curve, Curve]:
    """Move one of the four numbers at a time, for as long as that helps."""

    def curves(hundredths: list[int]) -> tuple[Curve, Curve]:
        numbers = [each / 100 for each in hundredths]
        return Curve(*numbers[:2]), Curve(*numbers[2:])

    def surprise(hundredths: list[int]) -> float:
        total, (bare, full) = 0.0, curves(hundredths)
        for (pawns, material, result), count in counts.items():
            win, loss = (win_chance(lead, material, bare, full) for lead in (pawns, -pawns))
            total -= count * math.log(max((1 - win - loss, win, loss)[result], 1e-9))
        return total

    best = [round(100 * number) for number in (*BARE_CURVE, *FULL_CURVE)]
    while True:
        neighbours = [
            [max(1, number + step * (place == moved)) for place, number in enumerate(best)]
            for moved in range(len(best))
            for step in (-8, -1, 1, 8)
        ]
        if (better := min([best, *neighbours], key=surprise)) == best:
            return curves(best)
        best = better


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a match's games.pgn")
    path = parser.parse_args().games
    try:
        counts = Counter(observations(path))
        if not counts:
            raise ValueError(f"{path} has no finished game with scores in its comments")
    except (OSError, ValueError) as error:
        sys.exit(f"fit_wdl.py: {printable(str(error))}")
    bare, full = fit(counts)
    print(f"{counts.total():,} moves: BARE_CURVE = {bare}, FULL_CURVE = {full}")


if __name__ == "__main__":
    main()
