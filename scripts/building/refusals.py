"""Source that the build would get wrong, and so refuses, naming the file and the remedy."""

import ast
import builtins
from collections.abc import Iterator
from pathlib import Path
from typing import Final

# In a function that only does arithmetic, these end the process instead of being raised.
FATAL: Final = (
    AssertionError,
    AttributeError,
    IndexError,
    NameError,
    RuntimeError,
    TypeError,
    UnboundLocalError,
    ValueError,
    ZeroDivisionError,
)
# The code of words.py for which `tuning` writes C of its own, as `ast.unparse` prints it.
WORDS: Final = (
    "self.view: Final = None if buffer is None else buffer.cast('Q')",
    """def prefetch(self, index: i64) -> None:
    if self.view is None:
        _word: u64 = self.private[index]
    else:
        prefetch_word(self.view, index)""",
    "def read_word(view: 'memoryview[int]', index: i64) -> u64:\n    return view[index]",
    "def prefetch_word(view: 'memoryview[int]', index: i64) -> None:\n    read_word(view, index)",
    "def write_word(view: 'memoryview[int]', index: i64, word: u64) -> None:\n"
    "    view[index] = word",
    "def prefetch_entry(table: vec[i16], index: i64) -> None:\n    _entry: i16 = table[index]",
)
WORD_FUNCTIONS: Final = ("read_word", "prefetch_word", "write_word")


class RefusedError(Exception):
    """The source must be changed before it can be compiled."""


def check_sources(root: Path, sources: list[Path]) -> None:
    """`sources` are the modules to compile, relative to `root`."""
    named: dict[str, Path] = {}
    for path in sources:
        if (other := named.setdefault(path.name, path)) != path:
            raise RefusedError(
                f"{other} and {path} are both compiled, and C knows a module by its last name "
                "alone: rename one"
            )
        tree = ast.parse((root / path).read_bytes(), path)
        check_handlers(path, tree)
        check_word_access(path, tree)
        if path.name == "words.py":
            check_words(path, tree)


def check_handlers(path: Path, tree: ast.Module) -> None:
    for line, name in caught(tree):
        if (path.name, name) == ("base.py", "BaseException"):
            continue  # `Search.tell`, which only keeps a watcher's error for later
        kind = getattr(builtins, name, None)
        if isinstance(kind, type) and any(issubclass(fatal, kind) for fatal in FATAL):
            raise RefusedError(
                f"{path}:{line}: compiled code cannot catch {name}, which in an arithmetic "
                "function ends the process: test for the case first, or catch it in plain Python"
            )


def caught(tree: ast.Module) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler):
            kinds: ast.expr = node.type or ast.Name("BaseException")
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("suppress"):
            kinds = ast.Tuple(node.args)
        else:
            continue
        yield from ((node.lineno, name) for name in names_in(kinds))


def check_word_access(path: Path, tree: ast.Module) -> None:
    """Their C takes a view to be one of whole words, which only that of a `Words` surely is."""
    uses = sum(name in WORD_FUNCTIONS for name in names_in(tree))
    allowed = [
        node
        for node in ast.walk(tree)
        if path.name == "words.py"
        and isinstance(node, ast.Call)
        and ast.unparse(node.func) in WORD_FUNCTIONS
        and (ast.unparse(node).count("(self.view, ") or ast.unparse(node) in WORDS[3])
    ]
    if uses > len(allowed):
        raise RefusedError(
            f"{path}: {', '.join(WORD_FUNCTIONS)} are for the view of a Words alone: use one"
        )


def check_words(path: Path, tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    present = {ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.stmt)}
    for code in WORDS:
        if code not in present:
            raise RefusedError(
                f"{path}: the build writes its own C for this code, so a change to it needs one "
                f"in scripts/building/tuning.py, and then in refusals.py:\n{code}"
            )


def names_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.alias):
            yield node.name
