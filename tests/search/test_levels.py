"""The weak levels err, but not in what anyone would see."""

import pytest

from pawnstar import Engine, Limits, Position
from pawnstar.core.flags import COMPILED
from pawnstar.position import board_of, pack
from pawnstar.thinking.levels import difficulty

TRIES = 40 if COMPILED else 2
JUST_CAPTURED = [
    "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6",
    "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 Bxf6",
    "e4 d5 exd5 Qxd5 Nf3 Qxf3",
    "e4 d6 d4 e5 dxe5 dxe5 Qxd8+",
]


def choices(level, position, tries=TRIES):
    with Engine(level=level, seed=1, hash_megabytes=1, evaluator="classical") as engine:
        return [engine.search(position, Limits(depth=20)).best_move for _ in range(tries)]


@pytest.mark.parametrize("level", [2, 4, 9])
@pytest.mark.parametrize("moves", JUST_CAPTURED)
def test_a_man_that_has_just_captured_is_taken_back(level, moves):
    position = Position().play(*moves.split())
    square = moves.rstrip("+")[-2:]
    assert {str(move)[2:] for move in choices(level, position)} == {square}


def test_long_and_backward_moves_are_the_hardest_to_see():
    position = Position("8/7k/8/2p5/3B4/8/8/3K4 w")
    moves = ["Bxc5", "Be5", "Bf6", "Bc3", "Ba1"]
    hardness = [difficulty(board_of(position), pack(position, move)) for move in moves]
    assert hardness == sorted(set(hardness))


def test_the_lowest_level_leaves_men_to_be_taken():
    moves = choices(0, Position().play("e4", "e5", "Nf3", "Qg5", "a3", "Qh4", "b3"), 20)
    assert 0 < sum(str(move).startswith("h4") for move in moves) < 20
