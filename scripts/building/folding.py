"""Tell mypyc the value of every whole-number constant.

mypy works out a `Final` only from literals and from others in its own module. One that is wrapped
in a `NewType`, as `NO_MOVE` is, or made from an imported one, would be read from memory and checked
at every use. The C is not edited: mypyc writes these as it does any constant that it knows.
"""

from collections.abc import Iterable

from mypy.build import BuildResult
from mypy.constant_fold import constant_fold_binary_op, constant_fold_unary_op
from mypy.nodes import (
    AssignmentStmt,
    CallExpr,
    Expression,
    IntExpr,
    NameExpr,
    OpExpr,
    TypeInfo,
    UnaryExpr,
    Var,
)


def fold_constants(checked: BuildResult, modules: Iterable[str]) -> None:
    definitions = [
        (statement, name.node)
        for module in modules
        for statement in checked.files[module].defs
        if isinstance(statement, AssignmentStmt) and statement.is_final_def
        for name in statement.lvalues
        if isinstance(name, NameExpr) and isinstance(name.node, Var)
    ]
    # One constant may be made from another that is only now known.
    while any(fold(statement, constant) for statement, constant in definitions):
        pass


def fold(statement: AssignmentStmt, constant: Var) -> bool:
    if constant.final_value is not None or (value := value_of(statement.rvalue)) is None:
        return False
    constant.final_value, statement.rvalue = value, IntExpr(value)
    return True


def value_of(expression: Expression) -> int | None:
    value: object = None
    match expression:
        case IntExpr():
            value = expression.value
        case NameExpr(node=Var(is_final=True) as constant):
            value = constant.final_value
        case CallExpr(callee=NameExpr(node=TypeInfo(is_newtype=True)), args=[argument]):
            value = value_of(argument)
        case UnaryExpr() if (operand := value_of(expression.expr)) is not None:
            value = constant_fold_unary_op(expression.op, operand)
        case OpExpr():
            left, right = value_of(expression.left), value_of(expression.right)
            if left is not None and right is not None:
                value = constant_fold_binary_op(expression.op, left, right)
    return value if type(value) is int else None
