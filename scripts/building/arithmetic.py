"""Spare the functions that only do arithmetic the bookkeeping that Python objects need.

After every call, mypyc's C asks whether it failed, and it counts every reference that it takes. A
function that allocates nothing and never calls Python can fail only by a bug, and one that also
stores no reference can free nothing. This finds those functions, and removes what they do not need.

Indexes are still checked. A bad one ends the process with the function's name, since no caller
looks for an exception any more; the interpreted build gives the traceback.
"""

import re
from dataclasses import dataclass, replace
from typing import Final

PRELUDE: Final = """\
#define BUG() Py_FatalError("bad index or failed assertion; PAWNSTAR_BUILD=interpreted says more")
#if PY_VERSION_HEX >= 0x030C0000
#define ENUM_NUMBER(member) PyUnstable_Long_CompactValue((PyLongObject *)(member))
#else
#define ENUM_NUMBER(member) (Py_SIZE(member) * (Py_ssize_t)((PyLongObject *)(member))->ob_digit[0])
#endif
"""
FUNCTION: Final = re.compile(r"(?ms)^(\w+ \*?)CPyDef_(\w+)\(([^\n]*)\) \{\n(.*?)^\}")
COUNTING: Final = r"(?:CPy|VEC_\w+?)_(?:INCREF|DECREF|DecRef)(?:_NO_IMM)?"
FAILING: Final = r"(?:PyErr_Set(?:None|String)|CPy_TypeErrorTraceback|CPyU?Int\d+_Overflow)"
HARMLESS: Final = re.compile(
    rf"{COUNTING}|{FAILING}|(?:un)?likely|PREFETCH|PyErr_Occurred|CPyLong_AsU?Int64"
    r"|CPy_(?:AddTraceback|Unreachable)"
)


@dataclass(frozen=True)
class Function:
    result: str
    name: str
    parameters: str
    body: str

    def text(self) -> str:
        return f"{self.result}CPyDef_{self.name}({self.parameters}) {{\n{self.body}}}\n"

    def callees(self) -> set[str]:
        return set(re.findall(r"\bCPyDef_(\w+)\(", self.body))

    def only_calculates(self) -> bool:
        # mypyc handles a plain `int` that has outgrown a word through a `void *`.
        calls = re.findall(r"\b(?!CPyDef_)(\w+)\(", self.body)
        return all(map(HARMLESS.fullmatch, calls)) and "= (void *)" not in self.body

    def only_borrows(self) -> bool:
        """Whether each reference that it takes is dropped again, or is its result."""
        declared = f"{self.parameters}\n{self.body}"
        references = re.findall(r"\b(?:PyObject \*|Vec\w+ |tuple_\w+ )(cpy_r_\w+)", declared)
        stored = re.findall(r"(?m)^ +(?:[(*]|CPyStatic_).* = (\w+);", self.body)
        return not set(references) & set(stored) and not self.result.startswith("tuple_")


def functions_in(source: str) -> list[Function]:
    return [Function(*found) for found in FUNCTION.findall(source)]


def closed(candidates: list[Function]) -> set[str]:
    """The names of those that call, however indirectly, only each other."""
    names = {function.name for function in candidates}
    kept = [function for function in candidates if function.callees() <= names]
    return names if len(kept) == len(candidates) else closed(kept)


def arithmetic_functions(source: str) -> set[str]:
    return closed([each for each in functions_in(source) if each.only_calculates()])


def streamlined(source: str) -> str:
    infallible = arithmetic_functions(source)
    candidates = [each for each in functions_in(source) if each.name in infallible]
    borrowers = closed([each for each in candidates if each.only_borrows()])
    lenders = {
        each.name: each
        for each in candidates
        if each.name in borrowers and each.result.startswith(("PyObject", "Vec"))
    }

    def rewritten(match: re.Match[str]) -> str:
        function = Function(*match.groups())
        if function.name not in infallible:
            return match[0]
        body = without_error_checks(function.body)
        if function.name in borrowers:
            body = without_counting(body, set(lenders))
        if function.name in lenders:
            return f"{lending_header(function)} {{\n{body}}}\n\n{owning_twin(function)}"
        return replace(function, body=body).text()

    first = next(FUNCTION.finditer(source)).start()
    headers = "".join(f"{lending_header(function)};\n" for function in lenders.values())
    return source[:first] + PRELUDE + headers + FUNCTION.sub(rewritten, source[first:])


def without_error_checks(body: str) -> str:
    body = re.sub(rf"\b{FAILING}\(.*\);", "BUG();", body)
    body = re.sub(r"\bCPy_AddTraceback\(.*\);", "CPy_Unreachable();", body)
    # Under `mypy --strict`, the only object that can be assigned to an i64 is an `IntEnum`.
    body = re.sub(r"\bCPyLong_AsU?Int64\b", "ENUM_NUMBER", body)
    return body.replace("PyErr_Occurred()", "NULL")


def without_counting(body: str, lenders: set[str]) -> str:
    body = re.sub(rf"\b{COUNTING}\(.*\);", ";", body)
    return re.sub(
        r"\bCPyDef_(\w+)", lambda call: f"lend_{call[1]}" if call[1] in lenders else call[0], body
    )


def lending_header(function: Function) -> str:
    return f"static {function.result}lend_{function.name}({function.parameters})"


def owning_twin(function: Function) -> str:
    """Other callers expect a reference of their own."""
    arguments = ", ".join(re.findall(r"cpy_r_\w+", function.parameters))
    kind = function.result.strip().removeprefix("Vec").upper()
    take = f"VEC_{kind}_INCREF" if function.result.startswith("Vec") else "CPy_INCREF"
    call = f"{function.result}lent = lend_{function.name}({arguments});"
    return replace(function, body=f"    {call}\n    {take}(lent);\n    return lent;\n").text()
