"""Positions in the trainer's form."""

from pawnstar.lab.train.records import BoardList, facing_mover
from pawnstar.notation.fen import parse_men


def boards_and_turns(fens):
    boards = BoardList()
    for fen in fens:
        boards.add(parse_men(fen))
    return boards.arrays()


def boards_of(fens):
    return facing_mover(*boards_and_turns(fens))
