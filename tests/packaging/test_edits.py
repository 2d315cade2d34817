"""The build's edits of mypyc's C: each gives the interpreter's answer, or the build refuses."""

import os
import shutil
import subprocess
import sys

import pytest
import references
import samples

from building import arithmetic, tuning
from building.refusals import RefusedError, check_sources
from building.toolchain import host_toolchain
from building.translate import remove_counting, translate
from building.variants import BASELINE, build_variants
from transcripts import first_difference

SEED = int(os.environ.get("PAWNSTAR_SAMPLE_SEED", "14"))
CORE = ("__init__", "bitboard", "flags", "named", "native", "piece", "square", "words")
KERNELS = """
from pawnstar.core.native import i16, i64, vec

def total(items: vec[i16], size: i64) -> i16:
    assert size <= len(items)
    found: i16 = 0
    for index in range(size):
        found += items[index]
    return found

def item(items: vec[i16], index: i64) -> i16:
    return items[index]
"""


def small_package(site, sample):
    """The engine's vocabulary, with one more module in it."""
    package = site / "pawnstar"
    shutil.copytree(references.PROJECT / "pawnstar" / "system", package / "system")
    (package / "core").mkdir()
    for name in CORE:
        shutil.copy(references.PROJECT / "pawnstar" / "core" / f"{name}.py", package / "core")
    (package / "__init__.py").write_text("from pawnstar.system import build\nbuild.choose()\n")
    (package / "core" / "sample.py").write_text(sample)
    return package


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site, work = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("work")
    package = small_package(site, samples.module(SEED, 200))
    (package / "core" / "vector_kernels.py").write_text(KERNELS)
    code = translate(package, work)
    compiled = build_variants(site, code, host_toolchain(), [BASELINE], work, profiled=False)
    shutil.copytree(compiled, package / "compiled")
    return site, code.source.read_text()


def run(site, build, program):
    is_compiled = build != "interpreted"
    check = f"from pawnstar.core import flags, sample; assert flags.COMPILED is {is_compiled}"
    variables = {"PAWNSTAR_BUILD": build, "PYTHONPATH": os.path.dirname(samples.__file__)}
    command = [sys.executable, "-c", f"{check}; {program}"]
    return subprocess.run(
        command, cwd=site, env=os.environ | variables, capture_output=True, text=True
    )


def test_random_functions_give_the_interpreters_results(built):
    program = f"import samples; samples.call_each({SEED})"
    expected, found = (run(built[0], build, program) for build in ("interpreted", "compiled"))
    assert (expected.returncode, found.returncode) == (0, 0), expected.stderr + found.stderr
    assert expected.stdout.count("\n") > 1000
    assert first_difference(expected.stdout.splitlines(), found.stdout.splitlines()) is None


def test_the_random_functions_meet_every_edit_and_some_escape(built):
    ours = [each for each in arithmetic.functions_in(built[1]) if "sample___f" in each.name]
    for sign in ("BUG()", "lend_", "ENUM_NUMBER", "WRAPPING", "(char *)", "Words___", "Traceback"):
        assert sum(sign in function.body for function in ours) >= 5, sign
    stores = [each for each in ours if "REF(" in each.body and "Traceback" not in each.body]
    assert len(stores) >= 5


def test_an_optional_word_is_read_whole(built):
    program = "print(hex(sample.optional_word(0x0101010101010101)))"
    assert run(built[0], "compiled", program).stdout == "0x101010101010101\n"


def test_folded_constants_have_the_interpreters_values(built):
    program = "print(sample.constants(3), sample.DERIVED)"
    expected, found = (run(built[0], build, program) for build in ("interpreted", "compiled"))
    assert found.stdout == expected.stdout == "(255, -19, 1) -22\n", found.stderr


def test_a_bad_index_ends_the_process_and_names_the_function(built):
    done = run(built[0], "compiled", "print(sample.bad_index(4))")
    assert done.returncode
    assert "bad_index: a bad index or another bug" in done.stderr


@pytest.mark.parametrize(("name", "last", "result"), [("total", 2, "12"), ("item", 1, "7")])
def test_so_does_one_in_a_kernel_with_an_assertion_or_without(built, name, last, result):
    program = "import librt.vecs, mypy_extensions; from pawnstar.core import vector_kernels; "
    program += f"print(vector_kernels.{name}(librt.vecs.vec[mypy_extensions.i16]([5, 7]), {{}}))"
    done = run(built[0], "compiled", program.format(last))
    assert done.stdout.strip() == result, done.stderr
    assert f"{name}: a bad index" in run(built[0], "compiled", program.format(last + 1)).stderr


def test_so_does_a_final_that_is_read_before_it_is_assigned(built, monkeypatch):
    monkeypatch.setenv("TOO_EARLY", "")
    done = run(built[0], "compiled", "")
    assert done.returncode
    assert "bad_index: a bad index or another bug" in done.stderr


@pytest.mark.parametrize("name", tuning.EDITS)
def test_an_edit_that_finds_nothing_is_an_error(name):
    allocating = arithmetic.Function("char ", "f", "void", "    PyList_New(1);\n").text()
    with pytest.raises(RuntimeError, match="mypyc's output"):
        tuning.tuned(allocating, without=set(tuning.EDITS) - {name})


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        ("try:\n    pass\nexcept (OSError, LookupError):\n    pass", "3: .* catch LookupError"),
        ("try:\n    pass\nexcept:\n    pass", "cannot catch BaseException"),
        ("with contextlib.suppress(AssertionError):\n    pass", "cannot catch AssertionError"),
        ("from pawnstar.core.words import read_word", "the view of a Words alone"),
        ("number: int = 'one'", "(?s)mypy finds errors.*sample.py:1"),
    ],
)
def test_what_an_edit_would_get_wrong_is_refused(tmp_path, sample, cause):
    with pytest.raises(RefusedError, match=cause):
        translate(small_package(tmp_path / "site", sample), tmp_path)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("return view[index]", "return view[index] ^ 1"),
        ('buffer.cast("Q")', 'buffer.cast("I")'),
        ("_word: u64 = self.private[index]", "self.last = self.private[index]"),
        ("_entry: i16 = table[index]", "table[index] += 1"),
        ("return read_word(self.view, index)", "return read_word(self.view[::2], index)"),
    ],
)
def test_a_change_to_code_that_the_build_replaces_is_refused(tmp_path, old, new):
    words = small_package(tmp_path / "site", "") / "core" / "words.py"
    words.write_text(words.read_text().replace(old, new))
    with pytest.raises(RefusedError, match=r"words\.py: "):
        check_sources(tmp_path, [words.relative_to(tmp_path)])


def test_two_modules_of_one_name_are_refused(tmp_path):
    package = small_package(tmp_path / "site", "")
    (package / "board").mkdir()
    (package / "board" / "sample.py").write_text("")
    with pytest.raises(RefusedError, match=r"board.sample\.py and .*core.sample\.py .* rename one"):
        translate(package, tmp_path)


def test_removing_a_counter_keeps_what_it_counted(tmp_path):
    path = tmp_path / "search.py"
    path.write_text("def search(self):\n    self.counters.hits += (\n        probe()\n    )\n")
    remove_counting(tmp_path)
    assert path.read_text() == "def search(self):\n    (\n        probe()\n    )\n"
    with pytest.raises(RuntimeError, match="no counters"):
        remove_counting(tmp_path)
