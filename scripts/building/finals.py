"""Proof that no `Final` is read before it is assigned, so that compiled code need not ask.

One of another module is assigned by the time that module has been imported, given no cycles. One of
this module is in doubt only for the code that runs at import above it, and whatever that can call.
"""

import ast
from collections.abc import Iterable, Iterator


def doubtful_finals(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """The line and the reason of each use that might come too early."""
    bound: dict[str, set[str]] = {}  # what the statements that bind each name mention
    waiting: set[str] = set()
    for statement in tree.body:
        for name in bound_by(statement):
            bound.setdefault(name, set()).update(read_in(ast.walk(statement)))
        if any(map(is_final, run_at_import(statement))):
            waiting |= bound_by(statement)
    for statement in tree.body:
        if isinstance(statement, ast.If | ast.Try | ast.With | ast.Match):
            for node in run_at_import(statement):
                if is_final(node) or imports_a_constant(node):
                    yield statement.lineno, "a Final must be assigned or imported unconditionally"
        reached, found = set[str](), read_in(run_at_import(statement))
        while found:
            reached |= found
            found = {name for each in found for name in bound.get(each, ())} - reached
        for name in sorted(reached & waiting):
            yield statement.lineno, f"this could use {name} before it is assigned: move that up"
        waiting -= bound_by(statement)


def run_at_import(node: ast.AST) -> Iterator[ast.AST]:
    """Every node but those in the bodies of functions."""
    yield node
    children: list[ast.AST] = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.FunctionDef):
        children = [*node.decorator_list, *node.args.defaults, *filter(None, node.args.kw_defaults)]
    for child in children:
        yield from run_at_import(child)


def bound_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.AnnAssign):
        return {ast.unparse(statement.target)}
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def read_in(nodes: Iterable[ast.AST]) -> set[str]:
    names = [node for node in nodes if isinstance(node, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def is_final(node: ast.AST) -> bool:
    return isinstance(node, ast.AnnAssign) and "Final" in ast.unparse(node.annotation)


def imports_a_constant(node: ast.AST) -> bool:
    return isinstance(node, ast.alias) and node.name.isupper()
