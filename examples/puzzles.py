"""Find the positions in some games where one move wins and no other does. Prints them as EPD.

python puzzles.py games.pgn 100000      # nodes for each position
"""

import sys

import chess.pgn

from pawnstar import Engine, Limits, Score

WINNING, NOT_WINNING = Score(300), Score(100)


def print_puzzles(engine: Engine, game: chess.pgn.Game, limits: Limits) -> None:
    for node in game.mainline():
        board = node.board()
        if board.legal_moves.count() < 2:
            continue
        best, second = engine.search(board, limits, multipv=2).lines
        move = best.pv[0].to_chess()
        is_recapture = move.to_square == node.move.to_square
        if best.score >= WINNING and second.score <= NOT_WINNING and not is_recapture:
            print(f"{board.epd()} bm {board.san(move)};")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with Engine() as engine, open(sys.argv[1], encoding="utf-8-sig", errors="replace") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            print_puzzles(engine, game, Limits(nodes=int(sys.argv[2])))
