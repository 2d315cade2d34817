"""Guards on speed that read the generated code, and so need no clock."""

import platform
import re
import shutil
import subprocess
import sysconfig

import pytest
import references

from building import tuning
from building.arithmetic import TRUSTED, functions_in
from building.kernels import KERNELS, kernel_assembly
from building.profiling import GccProfile
from building.toolchain import Toolchain
from building.translate import translate

# These, and all that they call, must be machine arithmetic and nothing else.
ARITHMETIC = [
    "board___Board___play",
    "legal___generate",
    "see___static_exchange",
    "see___see_ge",
    "node___Node___update_pv",
    "accumulator___AccumulatorStack___up_to_date",
    "transposition___TranspositionTable___probe",
    "transposition___TranspositionTable___store",
    # The original search
    "original_draws___is_draw",
    "ordering___MovePicker___prepare",
    "ordering___MovePicker___prepare_tactical",
    "move_queue___MoveQueue___pick",
    "history___History___reward",
    "pruning___reverse_futility_applies",
    "pruning___null_move_applies",
    "pruning___late_move_reduction",
    # The modern search
    "move_picker___next_move",
    "move_picker___next_capture",
    "selectivity___prune_move",
    "selectivity___late_move_reduction",
    "tt___probe",
    "tt___store",
    "negamax___update_histories",
]
# These, and all that they call, may call Python but must not calculate with its objects.
SEARCH = re.compile(
    r"(negamax|quiescence)___[a-z]|alphabeta___OriginalSearch___[a-z]|NetEvaluator___score$"
)
SELDOM = {
    "alphabeta___OriginalSearch___start",
    "network___Network___exact_score",
    "alphabeta___OriginalSearch___clear_counts",
    "alphabeta___OriginalSearch___counts",
    "base___Search___step",
    # These call a watcher, if there is one.
    "base___Search___enter",
    "base___Search___leave",
    *TRUSTED,
}
BOXED = re.compile(
    r"CPyTagged_\w+|CPyLong_As\w+|PyNumber_\w+|PyLong_From\w+|PyObject_(?:RichCompare|Not|IsTrue)"
    r"|Py\w+_New"
)


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    return translate(references.PROJECT / "pawnstar", tmp_path_factory.mktemp("c"))


@pytest.fixture(scope="module")
def functions(code):
    return {each.name: each for each in functions_in(code.source.read_text(encoding="utf-8"))}


@pytest.mark.parametrize("name", ARITHMETIC)
def test_the_busiest_functions_only_do_arithmetic(functions, name):
    def culprits(function):
        if "CPy_AddTraceback" not in function.body or function.name in TRUSTED:
            return set()
        below = [culprits(functions[callee]) for callee in function.callees() - {function.name}]
        return set().union(*below) or {function.name}

    assert not culprits(functions[name])


@pytest.fixture(scope="module")
def hot(functions):
    hot, found = set(), {name for name in functions if SEARCH.search(name)} - SELDOM
    while found:
        hot |= found
        found = set().union(*(functions[name].callees() for name in found)) - hot - SELDOM
    assert {"alphabeta___OriginalSearch___search_moves", "node_setup___set_up"} <= hot
    return hot


def test_neither_search_reads_a_constant_number_from_memory(code, functions, hot):
    source = code.source.read_text(encoding="utf-8")
    stored = set(re.findall(r"(?m)^(?:u?int\d+_t|CPyTagged) (CPyStatic_\w+)", source))
    read = {each for name in hot for each in re.findall(r"CPyStatic_\w+", functions[name].body)}
    assert "CPyStatic_constants___CONSTANTS" in read
    assert not stored & read


def test_neither_search_boxes_a_number(functions, hot):
    boxed = {name: set(BOXED.findall(functions[name].body)) for name in hot}
    culprits = [f"{name}: {', '.join(calls)}" for name, calls in boxed.items() if calls]
    assert not culprits, "\n".join(["see the idioms in docs/mypyc.md", *culprits])
    assert BOXED.search(functions["rays___ray"].body), "the pattern should see plain integers"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="looks for AVX2 instructions")
@pytest.mark.parametrize("compiler", ["gcc", "clang-19"])
def test_the_kernels_vectorise(code, compiler):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    toolchain = Toolchain([compiler, "-march=x86-64-v3", "-I", sysconfig.get_path("include")], [])
    assembly = kernel_assembly(code, toolchain)
    for name, kernel in KERNELS.items():
        for instruction in (compiler != "gcc" and kernel.avx2_by_clang) or kernel.avx2:
            assert re.search(rf"{instruction}\s.*%ymm", assembly[name]), name


@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
def test_unoptimised_code_can_call_what_must_be_inlined():
    """As it does from Python 3.12 on, where that is how references are counted."""
    source = """
        static inline __attribute__((always_inline)) void hold_on(int *number) { ++*number; }
        COLD void cold(int *number) { hold_on(number); }
        void hot(int *number) { hold_on(number); }"""
    command = ["gcc", "-O3", *GccProfile.recording_options, "-I", sysconfig.get_path("include")]
    command += ["-S", "-o", "-", "-x", "c", "-"]
    assert "cold" in subprocess.check_output(command, input=tuning.PRELUDE + source, text=True)
