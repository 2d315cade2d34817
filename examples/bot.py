"""A bot's move loop. The opponent's moves come on standard input, and ours go to standard output.

python bot.py white 60 0.5      # our side, and the clock's seconds and increment
"""

import sys
import time

import chess

from pawnstar import Engine, Limits


def play(side: chess.Color, clock: float, increment: float) -> None:
    board = chess.Board()
    with Engine(book=True) as engine:  # one engine for the whole game, so that its table is kept
        while not board.is_game_over():
            if board.turn != side:
                if not (line := sys.stdin.readline()):
                    return
                board.push_uci(line.strip())
                continue
            began = time.monotonic()
            result = engine.search(board, Limits(clock=clock, increment=increment))
            clock = max(0.0, clock - (time.monotonic() - began)) + increment
            assert result.best_move is not None
            board.push(result.best_move.to_chess())
            print(result.best_move, flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    play(sys.argv[1] == "white", float(sys.argv[2]), float(sys.argv[3]))
