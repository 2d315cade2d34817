"""Guards on speed that read the generated code, and so need no clock."""

import platform
import re
import shutil
import subprocess
import sysconfig

import pytest
import references
from mypyc.build import include_dir

from building import arithmetic, tuning
from building.profiling import GccProfile
from building.translate import translate
from building.variant import CLANG_TUNING, TUNING

# These, and all that they call, must be machine arithmetic and nothing else.
ARITHMETIC = [
    "board___Board___play",
    "legal___generate",
    "see___static_exchange",
    "draws___is_draw",
    "ordering___MovePicker___prepare",
    "ordering___MovePicker___prepare_tactical",
    "ordering___MovePicker___pick",
    "history___History___reward",
    "node___Node___adopt_line",
    "accumulator___Accumulator___up_to_date",
    "state___SearchState___enter",
    "transposition___TranspositionTable___probe",
    "transposition___TranspositionTable___store",
    "pruning___is_futile",
    "pruning___may_pass",
    "pruning___late_move_reduction",
]
# These may call Python, to poll or to evaluate, but must not calculate with its objects.
SEARCH = re.compile(
    r"(alphabeta___AlphaBeta|learning___Learning|cache___EvaluationCache)___[a-z]"
    r"|(?!watching).*___(quiesce|probe|store|evaluate|fast_score|NeuralEvaluator___score)$"
)
BOXED = re.compile(r"CPyTagged_\w+|PyNumber_\w+|PyLong_From\w+|PyObject_RichCompare|Py\w+_New")
HELPERS = ("wrapped", "lowered_square", "activation")
KERNELS = {
    "kernels___add_row": "vpaddw",
    "kernels___remove_row": "vpsubw",
    "kernels___copy_row": "vpmullw vpmaddwd",
    "kernels___apply_move": "vpmullw vpmaddwd",
    "kernels___apply_capture": "vpmullw vpmaddwd",
    "ordering___greatest": "vpcmpgtq",
}


@pytest.fixture(scope="module")
def functions(tmp_path_factory):
    flags = {"COMPILED": True, "COUNTING": True}
    library, _ = translate(references.PROJECT / "pawnstar", tmp_path_factory.mktemp("c"), flags)
    with open(library.sources[0], encoding="utf-8") as source:
        return {function.name: function for function in arithmetic.functions_in(source.read())}


@pytest.mark.parametrize("name", ARITHMETIC)
def test_the_busiest_functions_only_do_arithmetic(functions, name):
    def culprits(function):
        if "CPy_AddTraceback" not in function.body:
            return set()
        below = [culprits(functions[callee]) for callee in function.callees() - {function.name}]
        return set().union(*below) or {function.name}

    assert not culprits(functions[name])


def test_the_search_boxes_no_number(functions):
    boxed = {
        name: set(BOXED.findall(function.body))
        for name, function in functions.items()
        if SEARCH.match(name)
    }
    assert "alphabeta___AlphaBeta___search_moves" in boxed
    assert {name: calls for name, calls in boxed.items() if calls} == {}
    assert BOXED.search(functions["rays___ray"].body), "the pattern should see plain integers"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="looks for AVX2 instructions")
@pytest.mark.parametrize(("compiler", "options"), [("gcc", ()), ("clang-19", CLANG_TUNING)])
def test_the_kernels_vectorise(functions, compiler, options):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    source = '#include "CPy.h"\n#include "vecs/librt_vecs.h"\n' + arithmetic.PRELUDE
    for name in (*(f"kernels___{name}" for name in HELPERS), *KERNELS):
        source += functions[name].text()
    headers = ["-I", include_dir(), "-I", sysconfig.get_path("include")]
    command = [compiler, "-O3", "-march=x86-64-v3", *TUNING, *options, *headers]
    assembly = subprocess.check_output(
        [*command, "-w", "-S", "-o", "-", "-x", "c", "-"], input=source, text=True
    )
    for name, instructions in KERNELS.items():
        body = re.search(rf"(?s)\nCPyDef_{name}:.*?\.cfi_endproc", assembly)[0]
        for instruction in instructions.split():
            assert re.search(rf"{instruction}\s.*%ymm", body), name


@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
def test_unoptimised_code_can_call_what_must_be_inlined():
    """As it does from Python 3.12 on, where that is how references are counted."""
    source = """
        static inline __attribute__((always_inline)) void take(int *count) { ++*count; }
        COLD void cold(int *count) { take(count); }
        void hot(int *count) { take(count); }"""
    command = ["gcc", "-O3", *GccProfile.recording_options, "-S", "-o", "-", "-x", "c", "-"]
    assert "cold" in subprocess.check_output(command, input=tuning.PRELUDE + source, text=True)


def test_only_functions_that_cannot_fail_or_free_lose_their_bookkeeping():
    source = "".join(
        arithmetic.Function("char ", name, "PyObject *cpy_r_a", f"    {body}\n").text()
        for name, body in {
            "adds": 'CPy_INCREF(cpy_r_a);\n    CPy_AddTraceback("adds");',
            "stores": "CPy_DECREF(cpy_r_a);\n    ((T *)cpy_r_self)->_a = cpy_r_a;",
            "allocates": "PyList_New(1);",
            "relies": 'CPyDef_allocates(cpy_r_a);\n    CPy_AddTraceback("relies");',
        }.items()
    )
    result = arithmetic.streamlined(source)
    assert "CPy_INCREF" not in result
    assert 'CPy_AddTraceback("adds")' not in result
    assert "CPy_DECREF(cpy_r_a)" in result
    assert 'CPy_AddTraceback("relies")' in result
