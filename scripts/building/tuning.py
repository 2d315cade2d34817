"""Small edits to the C that mypyc writes. None changes what a working program does.

They rely on the exact text of the pinned mypy's output, so each insists on finding its pattern.
"""

import re
from typing import Final

from building.arithmetic import streamlined

PRELUDE: Final = """\
#if defined(__clang__)
#define COLD __attribute__((optnone, noinline))
#define ENTRY_POINT
#elif defined(__GNUC__)
#define COLD __attribute__((optimize("O0")))
#define ENTRY_POINT __attribute__((externally_visible))
#else
#define ENTRY_POINT
#define COLD
#endif
#ifdef __GNUC__
#define PREFETCH __builtin_prefetch
#else
#define PREFETCH (void)
#endif
#define VIEW PyMemoryView_GET_BUFFER(cpy_r_view)
#define WORD_IN_VIEW (*((uint64_t)cpy_r_index < (uint64_t)VIEW->len / 8 \\
    ? (volatile uint64_t *)VIEW->buf + cpy_r_index : (BUG(), (uint64_t *)NULL)))
"""
# A table that workers share is a memoryview, for which mypyc has no quick way of its own.
WORD_ACCESS: Final = {
    "read_word": "return WORD_IN_VIEW;",
    "prefetch_word": "PREFETCH((void *)&WORD_IN_VIEW); return 1;",
    "write_word": "WORD_IN_VIEW = cpy_r_word; return 1;",
}


def tuned(source: str) -> str:
    # A vec's item is found by adding integers, through which clang will not vectorise.
    source = replaced(
        r"\(CPyPtr\)\(\(uint64_t\)(\w+) \+ \(uint64_t\)(\w+)\)",
        r"(CPyPtr)((char *)\1 + \2)",
        source,
    )
    # 32-bit sums are wrapped by way of unsigned ones, which hides a dot product from gcc. The
    # option -fwrapv gives the same wrapping without the casts.
    source = replaced(
        r"\(int32_t\)\(\(uint32_t\)(\w+) ([+*]) \(uint32_t\)(\w+)\)", r"\1 \2 \3", source
    )
    # Each use of a `Final` first checks that it has been assigned. Our imports have no cycles, so
    # it always has, and the checks only make small functions too large to inline.
    source = replaced(
        r'PyErr_SetString\(PyExc_NameError, "value for final name .*', "CPy_Unreachable();", source
    )
    # Python cannot say "prefetch", so `Words.prefetch` reads a word that it does not use.
    source = replaced(
        r"(?s)(\nchar CPyDef_words___Words___prefetch[^;]*\{.*?) = \*\(uint64_t \*\)(\w+);",
        r"\1 = 0; PREFETCH((void *)\2);",
        source,
    )
    for name, statement in WORD_ACCESS.items():
        header = rf"(?s)(\n\w+ CPyDef_words___{name}\([^;]*?\) \{{\n).*?\n\}}"
        source = replaced(header, rf"\1    {statement}\n}}", source)
    source = streamlined(source)
    # Most of the C runs at import, or unpacks a call from Python. Optimising that would take most
    # of the build's time.
    source = replaced(
        r"(?m)^(?=\w.*(___top_level__|CPyPy_\w+|CPyExec_\w+|CPyInit\w+)\(.*\)\s\{)", "COLD ", source
    )
    # With this as its only way in, gcc can treat the library as a whole program.
    source = replaced(r"(?m)^(?=PyMODINIT_FUNC\b)", "ENTRY_POINT ", source)
    return PRELUDE + source


def replaced(pattern: str, replacement: str, source: str) -> str:
    result, count = re.subn(pattern, replacement, source)
    if not count:
        raise RuntimeError(f"this mypyc's output has nothing like {pattern}")
    return result
