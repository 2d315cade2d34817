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
    table.store(table.cell_of(KEY), KEY, new_entry(1, 0, 9, LOWER, False), 0)
    return table


def test_an_entry_gives_back_its_fields(table):
    table.store(table.cell_of(KEY), KEY, new_entry(2**26 - 1, -31_900, -70, EXACT, True), -30_000)
    fields = ("move", "score", "depth", "bound", "is_pv")
    found = [getattr(transposition, f"entry_{field}")(table.probe(KEY)) for field in fields]
    assert [*found, table.evaluation] == [2**26 - 1, -31_900, -70, EXACT, True, -30_000]
    assert table.age_of(table.probe(KEY)) == 0
    assert not table.probe(RIVAL)


@pytest.mark.parametrize(
    ("searches_since", "depth", "bound", "replaces"),
    [
        (0, 8, UPPER, False),
        (0, 9, UPPER, True),
        (0, 1, EXACT, True),
        (1, 1, UPPER, True),
        (256, 1, UPPER, False),
    ],
)
def test_the_originals_replacement(table, searches_since, depth, bound, replaces):
    for _ in range(searches_since):
        table.start_search()
    search = SearchChoice("original", "classical").build(table)
    search.stack[1].board.key = RIVAL
    search.store(search.stack[1], 1, 0, depth, bound)
    assert (bool(table.probe(RIVAL)), bool(table.probe(KEY))) == (replaces, not replaces)


def modern_depth(table, key, stored=None, bound=UPPER):
    """That of the key's entry, after storing one so deep."""
    search = SearchChoice("modern", "classical").build(table)
    node = search.stack[1]
    node.key = key
    tt.probe(search, node)
    if stored is not None:
        tt.store(search, node, 1, 0, stored, bound)
        tt.probe(search, node)
    return tt.depth_of(node) if node.tt_entry else None


@pytest.mark.parametrize(
    ("searches_since", "depth", "bound", "replaces"),
    [
        (0, 5, UPPER, False),
        (0, 6, UPPER, True),
        (0, 1, EXACT, True),
        (1, 1, UPPER, False),
        (2, 0, UPPER, True),
    ],
)
def test_a_modern_entry_outlasts_much_shallower_ones(table, searches_since, depth, bound, replaces):
    for _ in range(searches_since):
        table.start_search()
    assert modern_depth(table, KEY, depth, bound) == (depth if replaces else 9)


def test_in_a_cluster_the_shallower_or_older_entry_gives_way(table):
    keys = KEY, RIVAL, RIVAL - CELLS
    modern_depth(table, keys[1], 2)
    modern_depth(table, keys[2], 1)
    assert [modern_depth(table, key) for key in keys] == [9, None, 1]
    for _ in range(3):
        table.start_search()
    modern_depth(table, keys[2], 1)
    modern_depth(table, keys[1], 0)
    assert [modern_depth(table, key) for key in keys] == [None, 0, 1]


def test_a_torn_write_reads_as_a_miss(table):
    index = 2 * table.cell_of(KEY)
    table.words.write(index, table.words.read(index) ^ 1 << 20)
    assert not table.probe(KEY)


def test_the_evaluation_cache_forgets_when_cleared():
    cache = EvaluationCache()
    cache.store(KEY, -30_000)
    assert (cache.probe(KEY), cache.probe(KEY ^ 1 << 40)) == (-30_000, MISS)
    cache.clear()
    assert cache.probe(KEY) == MISS
