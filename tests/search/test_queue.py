from random import Random

import pytest

from pawnstar.movegen.legal import EVERY_KIND
from pawnstar.notation.fen import parse_fen
from pawnstar.search.move_queue import MoveQueue

# A list for each of the queue's three loops, the longest first.
POSITIONS = {
    218: "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
    20: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    4: "k7/8/8/8/7P/8/8/K7 w - - 0 1",
    3: "k7/8/8/8/8/8/8/K7 w - - 0 1",
}


@pytest.mark.parametrize("priorities", [range(3), range(-4_000_000, 4_000_001)])
def test_moves_come_by_priority_then_in_order_whatever_the_last_list_left(priorities):
    chance, queue = Random(1), MoveQueue()
    for size, fen in POSITIONS.items():
        queue.fill(parse_fen(fen)[0], EVERY_KIND)
        ranked = [(chance.choice(priorities), move) for move in queue.generated.as_list()]
        assert len(ranked) == queue.remaining == size
        for place, (priority, _) in enumerate(ranked):
            queue.rank(place, priority)
        for priority, move in sorted(ranked, key=lambda each: -each[0]):
            assert (queue.peek(), queue.pick(), queue.priority) == (move, move, priority)
        # As a cutoff does, leave good moves waiting.
        for place in range(size):
            queue.rank(place, priorities[-1])
        queue.peek()
