"""Label a data set with the net's own scores, as the lines that `pawnstar train --data` reads.

python label.py games.pgn > positions.txt
"""

import sys

import chess.pgn

from pawnstar import Engine

POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def print_labels(engine: Engine, game: chess.pgn.Game, points: float) -> None:
    board, fens = game.board(), []
    for move in game.mainline_moves():
        # With no search, a score is good only where nothing is about to be taken.
        if not (board.is_check() or board.is_capture(move) or move.promotion):
            fens.append(board.fen())
        board.push(move)
    for fen, centipawns in zip(fens, engine.evaluate_many(fens), strict=True):
        print(f"{fen} | {centipawns if ' w ' in fen else -centipawns} | {points}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with Engine() as engine, open(sys.argv[1], encoding="utf-8-sig", errors="replace") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            if game.headers["Result"] in POINTS:
                print_labels(engine, game, POINTS[game.headers["Result"]])
