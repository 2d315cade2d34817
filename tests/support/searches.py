"""The engine's inner parts, built small."""

from pawnstar.search.choice import SearchChoice
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import private_table
from pawnstar.thinking.player import Player

# Alone, these change only how many nodes it takes to find a score.
EXACT = ("ordering", "killers", "history", "pvs", "continuations", "threats")


def exact_and_lossy(name):
    names = Techniques(name).titles
    return tuple(n for n in names if n in EXACT), tuple(n for n in names if n not in EXACT)


def new_search(name="modern", evaluator="classical", without=()):
    return SearchChoice(name, evaluator, tuple(without)).build(private_table(1))


def new_player(name="modern", evaluator="classical", notify=lambda message: None):
    return Player(SearchChoice(name, evaluator), 1, notify)
