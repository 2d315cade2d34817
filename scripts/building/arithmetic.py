"""Spare the functions that only do arithmetic the bookkeeping that Python objects need.

After every call, mypyc's C asks whether it failed, and it counts every reference that it takes. A
function that allocates nothing and never calls Python can fail only by a bug, and one that also
stores no reference can free nothing. This finds those functions, and removes what they do not need.

Both tests list what is allowed, so a function with anything else in it is left as mypyc wrote it.

Indexes are still checked. A bad one ends the process with the function's name, since no caller
looks for an exception any more; the interpreted build gives the traceback.
"""

import re
from dataclasses import dataclass, replace
from typing import Final

PRELUDE: Final = """\
#define BUG() Py_FatalError("a bad index or another bug; PAWNSTAR_BUILD=interpreted says more")
"""
FUNCTION: Final = re.compile(r"(?ms)^(\w+ \*?)CPyDef_(\w+)\(([^\n]*)\) \{\n(.*?)^\}")
COUNTING: Final = re.compile(
    r"(?m)^ +(?:CPy|VEC_[A-Z0-9]+)_(?:INCREF|DECREF|DecRef)(?:_NO_IMM)?\([^;\n]*\);$"
)
FAILING: Final = re.compile(
    r"(?m)^( +)(?:PyErr_Set(?:None|String)|CPy_TypeErrorTraceback|CPyU?Int\d+_Overflow)"
    r"\([^;\n]*\);$"
)
PASSING_ON: Final = re.compile(r"(?m)^( +)CPy_AddTraceback\([^;\n]*\);$")
HARMLESS: Final = {"likely", "unlikely", "CPy_Unreachable"}
OUR_MACROS: Final = {"BUG", "ENUM_NUMBER", "PREFETCH", "WRAPPING"}
# It calls Python, but catches every error, and frees nothing that a search holds.
TRUSTED: Final = {"base___Search___tell"}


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
        rest = COUNTING.sub("", without_error_checks(self.body))
        return set(re.findall(r"\b(?!CPyDef_)(\w+)\(", rest)) <= HARMLESS | OUR_MACROS

    def only_borrows(self) -> bool:
        """Whether it stores nothing but numbers, so that no reference outlives it but a result."""
        declared = f"{self.parameters}\n{self.body}"
        numbers = re.findall(r"\b(?:u?int\d+_t|char|double) (cpy_r_\w+)", declared)
        stored = re.findall(r"(?m)^ +(?!cpy_r_[\w.]+ =|\w+ __tmp\d+ =)\S.*? = (.*?);", self.body)
        is_number = re.compile("|".join([r"-?[\d.]+U?L*", *numbers])).fullmatch
        return all(map(is_number, stored)) and not self.result.startswith("tuple_")


def functions_in(source: str) -> list[Function]:
    return [Function(*found) for found in FUNCTION.findall(source)]


def closed(candidates: list[Function]) -> list[Function]:
    """Those that call, however indirectly, only each other."""
    names = {function.name for function in candidates}
    kept = [function for function in candidates if function.callees() <= names | TRUSTED]
    return kept if len(kept) == len(candidates) else closed(kept)


def arithmetic_functions(source: str) -> list[Function]:
    return closed([each for each in functions_in(source) if each.only_calculates()])


def drop_error_checks(source: str) -> str:
    return with_functions(
        {
            each.name: replace(each, body=without_error_checks(each.body)).text()
            for each in arithmetic_functions(source)
        },
        source,
    )


def without_error_checks(body: str) -> str:
    # Once every way to raise is a `BUG()`, there is never an exception to find or to pass on.
    body = PASSING_ON.sub(r"\1CPy_Unreachable();", FAILING.sub(r"\1BUG();", body))
    return body.replace("= PyErr_Occurred();", "= NULL;")


def drop_reference_counts(source: str) -> str:
    borrowers = closed([each for each in arithmetic_functions(source) if each.only_borrows()])
    lenders = {each.name: each for each in borrowers if each.result.startswith(("PyObject", "Vec"))}

    def rewritten(function: Function) -> str:
        body = re.sub(
            r"\bCPyDef_(\w+)",
            lambda call: f"lend_{call[1]}" if call[1] in lenders else call[0],
            COUNTING.sub("    ;", function.body),
        )
        if function.name in lenders:
            return f"{lending_header(function)} {{\n{body}}}\n\n{owning_twin(function)}"
        return replace(function, body=body).text()

    first = next(FUNCTION.finditer(source)).start()
    headers = "".join(f"{lending_header(function)};\n" for function in lenders.values())
    texts = {function.name: rewritten(function) for function in borrowers}
    return source[:first] + headers + with_functions(texts, source[first:])


def lending_header(function: Function) -> str:
    return f"static {function.result}lend_{function.name}({function.parameters})"


def owning_twin(function: Function) -> str:
    """Other callers expect a reference of their own."""
    arguments = ", ".join(re.findall(r"cpy_r_\w+", function.parameters))
    kind = function.result.strip().removeprefix("Vec").upper()
    take = f"VEC_{kind}_INCREF" if function.result.startswith("Vec") else "CPy_INCREF"
    call = f"{function.result}lent = lend_{function.name}({arguments});"
    return replace(function, body=f"    {call}\n    {take}(lent);\n    return lent;\n").text()


def with_functions(texts: dict[str, str], source: str) -> str:
    """The source, with the functions so named replaced by these texts."""
    return FUNCTION.sub(lambda match: texts.get(match[2], match[0]).removesuffix("\n"), source)
