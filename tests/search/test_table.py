import pytest

from pawnstar.core.words import Words
from pawnstar.evaluation.cache import MISS, EvaluationCache
from pawnstar.search import transposition
from pawnstar.search.choice import SearchChoice
from pawnstar.search.modern import tt
from pawnstar.search.transposition import EXACT, LOWER, UPPER, TranspositionTable, new_entry

CELLS = 3 << 16
KEY = 2**64 - 1
RIVAL = KEY - CELLS  # shares its cell


@pytest.fixture
def table():
    table = TranspositionTable(Words(2 * CELLS))
    table.start_search()
    table.store(KEY, new_entry(1, 0, 9, LOWER, False), 0)
    return table


def test_an_entry_gives_back_its_fields(table):
    table.store(KEY, new_entry(2**26 - 1, -31_900, -70, EXACT, True), -30_000)
    fields = ("move", "score", "depth", "bound", "is_pv")
    found = [getattr(transposition, f"entry_{field}")(table.probe(KEY)) for field in fields]
    assert [*found, table.evaluation] == [2**26 - 1, -31_900, -70, EXACT, True, -30_000]
    assert table.age_of(table.probe(KEY)) == 0
    assert not table.probe(RIVAL)


@pytest.mark.parametrize(
    ("search", "searches_since", "depth", "bound", "replaces"),
    [
        ("original", 0, 8, UPPER, False),
        ("original", 0, 9, UPPER, True),
        ("original", 0, 1, EXACT, True),
        ("original", 1, 1, UPPER, True),
        ("original", 256, 1, UPPER, False),
        ("modern", 0, 5, UPPER, False),
        ("modern", 0, 6, UPPER, True),
        ("modern", 0, 1, EXACT, True),
        ("modern", 1, 1, UPPER, False),
        ("modern", 2, 0, UPPER, True),
    ],
)
def test_replacement(table, search, searches_since, depth, bound, replaces):
    for _ in range(searches_since):
        table.start_search()
    built = SearchChoice(search, "classical").build(table)
    node = built.stack[1]
    if search == "original":
        node.board.key = RIVAL
        built.store(node, 1, 0, depth, bound)
    else:
        node.key = RIVAL
        tt.store(built, node, 1, 0, depth, bound)
    assert (bool(table.probe(RIVAL)), bool(table.probe(KEY))) == (replaces, not replaces)


def test_a_torn_write_reads_as_a_miss(table):
    index = table.first_word(KEY)
    table.words.write(index, table.words.read(index) ^ 1 << 20)
    assert not table.probe(KEY)


def test_the_evaluation_cache_forgets_when_cleared():
    cache = EvaluationCache()
    cache.store(KEY, -30_000)
    assert (cache.probe(KEY), cache.probe(KEY ^ 1 << 40)) == (-30_000, MISS)
    cache.clear()
    assert cache.probe(KEY) == MISS
