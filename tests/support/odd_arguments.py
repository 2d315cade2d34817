"""Print what the library makes of odd values, in each place that takes one.

Compiled code checks types and sizes that the interpreter does not, so the library must settle what
such a value means before it goes further in.
"""

import numpy

from pawnstar import Engine, Limits, Move, Piece, Position, Score, Square

FEN = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"
QUICK = Limits(nodes=20)


class Text(str):
    pass


VALUES = [None, True, 0, 1, -1, 2.0, 2**70, "", "1", b"e1g1", Text("e1g1"), Text("lmr"), [1], ()]
VALUES += [numpy.int64(1), numpy.True_, Piece.PAWN, Square.E1, [Text("lmr")]]


def searched(**keywords):
    with Engine(**{"evaluator": "classical", "hash_megabytes": 1, **keywords}) as engine:
        return engine.search(Position(FEN), QUICK).best_move is None


def uses(engine):
    position = Position(FEN)
    yield lambda value: Position(value)
    yield lambda value: Position(FEN, chess960=value).legal_moves()
    yield lambda value: Position(f"{FEN} {value} 1").play("Ra2")
    yield lambda value: Position(f"{FEN} 0 {value}").play("Ra2", "Ra7")
    yield from (position.piece_at, position.parse_move, position.san, position.play)
    yield from (position.perft, Move.from_uci, engine.evaluate)
    yield lambda value: str(Move(value, Square.A1))
    yield lambda value: str(Move(Square.A7, Square.A8, value))
    yield lambda value: (str(Score(value)), Score(value).mate, (-Score(value)).centipawns)
    for name in ("depth", "mate", "moves_to_go", "nodes"):
        yield (
            lambda value, name=name: (
                engine.search(position, Limits(**{"depth": 1, "nodes": 300, name: value})).depth
            )
        )
    for name in ("multipv", "moves"):
        yield lambda value, name=name: len(engine.search(position, QUICK, **{name: value}).lines)
    for name in ("without", "level", "threads", "hash_megabytes", "search", "seed", "elo"):
        yield lambda value, name=name: searched(**{name: value})
    yield lambda value: searched(evaluator=lambda _: value)


if __name__ == "__main__":
    with Engine(evaluator="classical", hash_megabytes=1) as engine:
        for number, use in enumerate(uses(engine)):
            for value in VALUES:
                try:
                    answer = use(value)
                except ValueError as error:
                    answer = error
                print(number, repr(value), repr(answer))
