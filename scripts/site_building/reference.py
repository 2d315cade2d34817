"""The API reference, as a page of Markdown that would lie in docs/.

Signatures and docstrings are read from the source, since compiled code keeps neither.
"""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import pawnstar.analysis

LONGEST_LINE: Final = 80
INTRODUCTION: Final = """\
# API reference

Every public name, with its signature and docstring. [The library](library.md) has the examples."""


def reference_text(project: Path) -> str:
    parts = [INTRODUCTION]
    for package in pawnstar, pawnstar.analysis:
        parts.append(f"## {package.__name__}")
        for name in package.__all__:
            source = getattr(package, name).__module__.replace(".", "/") + ".py"
            for node in ast.parse((project / source).read_bytes()).body:
                if isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name == name:
                    parts.append(f"### [`{name}`](../{source})")
                    parts.extend(describe(node))
    return "\n\n".join(parts)


def describe(node: ast.ClassDef | ast.FunctionDef) -> Iterator[str]:
    yield fenced(signature(node) if isinstance(node, ast.FunctionDef) else declaration(node))
    yield ast.get_docstring(node) or ""
    if isinstance(node, ast.ClassDef):
        for member in node.body:
            if isinstance(member, ast.FunctionDef) and not member.name.startswith("_"):
                yield f"#### {node.name}.{member.name}"
                yield from describe(member)


def declaration(owner: ast.ClassDef) -> str:
    """The class with its constructor, its fields or, for an enum, its members."""
    bases = ", ".join(map(ast.unparse, owner.bases))
    lines = [f"class {owner.name}({bases})" if bases else f"class {owner.name}"]
    members: dict[int, list[str]] = {}  # by line, since the squares are laid out as a board
    for node in owner.body:
        match node:
            case ast.FunctionDef(name="__init__"):
                lines.append(signature(node))
            case ast.AnnAssign():
                lines.append(ast.unparse(node))
            case ast.Assign(targets=[ast.Name(id=name)]) if not name.startswith("_"):
                members.setdefault(node.lineno, []).append(name)
    lines.extend(", ".join(row) for row in members.values())
    return "\n".join(lines).replace("\n", "\n    ")


def signature(function: ast.FunctionDef) -> str:
    arguments = function.args
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + list(arguments.defaults)
    words = list(map(parameter, positional, defaults))
    if arguments.vararg or arguments.kwonlyargs:
        words.append("*" + (ast.unparse(arguments.vararg) if arguments.vararg else ""))
    words.extend(map(parameter, arguments.kwonlyargs, arguments.kw_defaults))
    if arguments.kwarg:
        words.append("**" + ast.unparse(arguments.kwarg))

    inside = ", ".join(words)
    if len(inside) > LONGEST_LINE:
        inside = "\n" + "".join(f"    {word},\n" for word in words)
    decorators = "".join(f"@{ast.unparse(each)}\n" for each in function.decorator_list)
    returns = f" -> {ast.unparse(function.returns)}" if function.returns else ""
    return f"{decorators}def {function.name}({inside}){returns}"


def parameter(argument: ast.arg, default: ast.expr | None) -> str:
    return ast.unparse(argument) + (f" = {ast.unparse(default)}" if default else "")


def fenced(python: str) -> str:
    return f"```python\n{python}\n```"
