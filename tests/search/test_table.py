import pytest

from pawnstar.core.words import Words
from pawnstar.evaluation.cache import MISS, EvaluationCache
from pawnstar.search import transposition
from pawnstar.search.transposition import EXACT, LOWER, UPPER, TranspositionTable

CELLS = 3
KEY = 2**64 - 1
RIVAL = KEY - CELLS  # shares its cell


@pytest.fixture
def table():
    table = TranspositionTable(Words(2 * CELLS))
    table.start_search()
    table.store(KEY, 2**26 - 1, -31_900, 5, LOWER)
    return table


def test_an_entry_gives_back_its_fields(table):
    table.store(KEY, 2**26 - 1, -31_900, -70, EXACT)
    fields = ("move", "score", "depth", "bound")
    found = [getattr(transposition, f"entry_{field}")(table.probe(KEY)) for field in fields]
    assert found == [2**26 - 1, -31_900, -70, EXACT]
    assert not table.probe(RIVAL)


@pytest.mark.parametrize(
    ("searches", "depth", "bound", "replaces"),
    [
        (0, 4, UPPER, False),
        (0, 5, UPPER, True),
        (0, 1, EXACT, True),
        (1, 1, UPPER, True),
        (256, 1, UPPER, False),
    ],
)
def test_replacement(table, searches, depth, bound, replaces):
    for _ in range(searches):
        table.start_search()
    table.store(RIVAL, 1, 0, depth, bound)
    assert (bool(table.probe(RIVAL)), bool(table.probe(KEY))) == (replaces, not replaces)


def test_a_torn_write_reads_as_a_miss(table):
    index = table.first_word(KEY)
    table.words.write(index, table.words.read(index) ^ 1)
    assert not table.probe(KEY)


def test_the_evaluation_cache_forgets_when_cleared():
    cache = EvaluationCache()
    cache.store(KEY, -30_000)
    assert (cache.probe(KEY), cache.probe(KEY ^ 1 << 40)) == (-30_000, MISS)
    cache.clear()
    assert cache.probe(KEY) == MISS
