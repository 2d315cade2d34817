"""Small edits to the C that mypyc writes. None changes what a working program does.

They rely on the exact text of the pinned mypy's output, so each must find something to change.
What they assume about the Python source, `refusals` checks.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Final

from building import arithmetic, enums
from building.arithmetic import drop_error_checks, drop_reference_counts

PRELUDE: Final = f"""\
#include <Python.h>
{arithmetic.PRELUDE}{enums.PRELUDE}\
#if defined(__clang__)
#define COLD __attribute__((optnone, noinline, no_profile_instrument_function))
#define ENTRY_POINT
#elif defined(__GNUC__)
#define COLD __attribute__((optimize("O0")))
#define ENTRY_POINT __attribute__((externally_visible))
#else
#define COLD
#define ENTRY_POINT
#endif
#ifdef __GNUC__
#define PREFETCH __builtin_prefetch
#define WRAPPING(a, sign, b) (int32_t)(a sign b)
#else
#define PREFETCH (void)
#define WRAPPING(a, sign, b) (int32_t)((uint32_t)a sign (uint32_t)b)
#endif
#define VIEW PyMemoryView_GET_BUFFER(cpy_r_view)
#define WORDS ((uint64_t)VIEW->len / 8)
#define WORD_IN_VIEW ((volatile uint64_t *)VIEW->buf)[ \\
    likely((uint64_t)cpy_r_index < WORDS) ? (uint64_t)cpy_r_index \\
    : cpy_r_index + WORDS < WORDS ? cpy_r_index + WORDS : (BUG(), 0)]
"""
WORD_ACCESS: Final = {
    "words___read_word": "return WORD_IN_VIEW;",
    "words___prefetch_word": "PREFETCH((void *)&WORD_IN_VIEW);\n    return 1;",
    "words___write_word": "WORD_IN_VIEW = cpy_r_word;\n    return 1;",
}
# What runs only at import, or unpacks a call from Python.
COLD_FUNCTIONS: Final = (
    r"\w+___top_level__",
    r"CPyPy_\w+",
    r"CPy(?:Exec|Init|Globals)\w+",
    r"(?:exec|PyInit)_\w+",
    r"\w+_[gs]et_\w+(?=\(.* void \*closure)",
)


def address_by_pointer(source: str) -> str:
    """A vec's item is found by adding integers, through which clang will not vectorise."""
    return replaced(
        r"\(CPyPtr\)\(\(uint64_t\)(\w+) \+ \(uint64_t\)(\w+)\)",
        r"(CPyPtr)((char *)\1 + \2)",
        source,
    )


def wrap_without_casts(source: str) -> str:
    """32-bit sums are wrapped by way of unsigned ones, which hides a dot product from gcc.

    The option -fwrapv gives the same wrapping without the casts.
    """
    return replaced(
        r"\(int32_t\)\(\(uint32_t\)(\w+) ([+*]) \(uint32_t\)(\w+)\)",
        r"WRAPPING(\1, \2, \3)",
        source,
    )


def prefetch_unused_word(source: str) -> str:
    """Python cannot say "prefetch", so these functions read a number that they do not use."""
    reading, texts = r" = \*\(u?int\d+_t \*\)(\w+);", {}
    for name in ("words___Words___prefetch", "words___prefetch_entry"):
        function = find(name, source)
        body = replaced(reading, r" = 0; PREFETCH((void *)\1);", function.body)
        texts[name] = replace(function, body=body).text()
    return arithmetic.with_functions(texts, source)


def read_shared_words_directly(source: str) -> str:
    """A table that workers share is a memoryview, for which mypyc has no quick way of its own."""
    texts = {
        name: replace(find(name, source), body=f"    {statements}\n").text()
        for name, statements in WORD_ACCESS.items()
    }
    return arithmetic.with_functions(texts, source)


def uncheck_kernels(source: str) -> str:
    """A check of each index would keep these loops from becoming vector instructions.

    Each kernel asserts before its loop that all of its indexes are in range.
    """
    is_in_range = r"= \(uint64_t\)\w+ < \(uint64_t\)\w+;"
    texts = {
        each.name: replace(each, body=re.sub(is_in_range, "= 1;", each.body)).text()
        for each in arithmetic.functions_in(source)
        if re.fullmatch("vector_kernels___[a-z_0-9]+", each.name) and "AssertionError" in each.body
    }
    return arithmetic.with_functions(texts, source)


EDITS: Final[dict[str, Callable[[str], str]]] = {
    "pointers": address_by_pointer,
    "kernel-indexes": uncheck_kernels,
    "sums": wrap_without_casts,
    "prefetch": prefetch_unused_word,
    "shared-words": read_shared_words_directly,
    "error-checks": drop_error_checks,
    "reference-counts": drop_reference_counts,
}


def tuned(source: str, without: Collection[str] = ()) -> str:
    for name, edit in EDITS.items():
        if name not in without:
            source, before = edit(source), source
            if source == before:
                raise RuntimeError(f"the edit called {name} found nothing in this mypyc's output")
    return PRELUDE + annotated(source)


def annotated(source: str) -> str:
    # Most of the C is cold, and to profile or optimise it would take most of the build's time.
    # gcc can leave a file out of a profile, so those functions claim to be in one called "cold".
    for name in COLD_FUNCTIONS:
        source = replaced(
            rf"(?m)^(?:\w[\w *]*[ *])?{name}\(.*\)\s\{{$",
            r'#line __LINE__ "cold"\nCOLD \g<0>\n#line __LINE__ "engine"',
            source,
        )
    # With this as its only way in, gcc can treat the library as a whole program.
    return replaced(r"(?m)^(?=(?:COLD )?PyMODINIT_FUNC\b)", "ENTRY_POINT ", source)


def find(name: str, source: str) -> arithmetic.Function:
    for function in arithmetic.functions_in(source):
        if function.name == name:
            return function
    raise RuntimeError(f"this mypyc's output has no function called {name}")


def replaced(pattern: str, replacement: str, source: str) -> str:
    result, count = re.subn(pattern, replacement, source)
    if not count:
        raise RuntimeError(f"this mypyc's output has nothing like {pattern}")
    return result
