"""Read an enum's number straight from the object.

To turn a `Square` into an `i64`, mypyc writes what it would for any object: is it an integer, how
long is it, and does it fit? Its C does not say what the object is, so this edit is made a step
earlier, in mypyc's intermediate form, where every value still has its type.
"""

from typing import Final

from mypy.build import BuildResult
from mypy.nodes import TypeInfo
from mypy.types import Instance
from mypyc.ir.func_ir import FuncIR
from mypyc.ir.module_ir import ModuleIRs
from mypyc.ir.ops import ERR_NEVER, CallC, Unbox, Value
from mypyc.ir.rtypes import RInstance, is_fixed_width_rtype

# CPython keeps a number below this in a single digit, even on 32-bit machines.
ONE_DIGIT: Final = 1 << 15
# In Python 3.11, what lies where a zero's digit would be is not zero: hence the product.
PRELUDE: Final = """\
#if PY_VERSION_HEX >= 0x030C0000
#define ENUM_NUMBER(member) PyUnstable_Long_CompactValue((PyLongObject *)(member))
#else
#define ENUM_NUMBER(member) (Py_SIZE(member) * (Py_ssize_t)((PyLongObject *)(member))->ob_digit[0])
#endif
"""


def read_enums_directly(modules: ModuleIRs, checked: BuildResult) -> None:
    small = {
        symbol.node.fullname
        for name in modules
        for symbol in checked.files[name].names.values()
        if isinstance(symbol.node, TypeInfo) and is_small_enum(symbol.node)
    }
    functions = [function for module in modules.values() for function in module.functions]
    if not sum(replace_unboxing(function, small) for function in functions):
        raise RuntimeError("this mypyc's output unboxes no enum")


def is_small_enum(kind: TypeInfo) -> bool:
    """Whether it is an `IntEnum` whose every instance is known to be one digit long."""
    if not kind.has_base("enum.IntEnum") or not kind.enum_members:
        return False
    ours = [base for base in kind.mro if base.module_name not in ("enum", "builtins")]
    if any(name in base.names for base in ours for name in ("__new__", "_missing_")):
        return False
    for name in kind.enum_members:
        member = kind[name].type
        literal = member.last_known_value if isinstance(member, Instance) else None
        if not (literal and isinstance(literal.value, int) and 0 <= literal.value < ONE_DIGIT):
            return False
    return True


def replace_unboxing(function: FuncIR, small: set[str]) -> int:
    replacements: dict[Value, Value] = {}
    for block in function.blocks:
        for place, op in enumerate(block.ops):
            if (
                isinstance(op, Unbox)
                and isinstance(op.src.type, RInstance)
                and op.src.type.name in small
                and is_fixed_width_rtype(op.type)
                and op.type.size >= 2
            ):
                reading = CallC("ENUM_NUMBER", [op.src], op.type, False, False, ERR_NEVER, op.line)
                block.ops[place] = replacements[op] = reading
    for block in function.blocks:
        for op in block.ops:
            if not replacements.keys().isdisjoint(op.sources()):
                op.set_sources([replacements.get(source, source) for source in op.sources()])
    return len(replacements)
