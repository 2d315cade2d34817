"""What a page may link to. The site and tests/test_guide.py both go by these rules.

A link to a Python file whose text is a name in backquotes, such as [`Board.play`](board.py), means
that name's definition in that file.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Final
from urllib.parse import unquote, urlsplit

FENCED: Final = re.compile(r"^( *`{3,}).*?^\1", re.MULTILINE | re.DOTALL)
LINK: Final = re.compile(r"\[(?P<text>(?:[^\[\]`]|`[^`]*`)*)\]\((?P<address>[^)\s]+)[^)]*\)")
HEADING: Final = re.compile(r"^#{1,6} +(.+)", re.MULTILINE)
CODE_NAME: Final = re.compile(r"`([A-Za-z_][\w.]*)(?<!\.py)(?:\(.*\))?`")


def manual_pages(project: Path) -> list[Path]:
    return [
        project / "README.md",
        *sorted((project / "docs").rglob("*.md")),
        *project.glob("nnue/README.md"),
        *project.glob("CONTRIBUTING.md"),
        *project.glob("CHANGELOG.md"),
    ]


def prose_of(page: Path) -> str:
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def is_external(address: str) -> bool:
    return bool(urlsplit(address).scheme or urlsplit(address).netloc)


def anchors(headings: Iterable[str]) -> list[str]:
    """The anchors that GitHub gives these headings, so that one link works there and here."""
    slugs = [re.sub(r"[^\w\- ]", "", each.strip().lower()).replace(" ", "-") for each in headings]
    return [
        f"{slug}-{repeats}" if (repeats := slugs[:place].count(slug)) else slug
        for place, slug in enumerate(slugs)
    ]


def headings_of(page: Path) -> list[str]:
    return [re.sub(r"\]\(.*?\)", "]", each) for each in HEADING.findall(prose_of(page))]


@cache
def definitions(source: Path) -> dict[str, int]:
    """The line of each name that a file defines. A member is there as `Class.member`."""
    lines: dict[str, int] = {}
    for name, line in defined_in(ast.parse(source.read_bytes()).body):
        lines.setdefault(name, line)
    return lines


def defined_in(body: list[ast.stmt]) -> Iterator[tuple[str, int]]:
    for statement in body:
        match statement:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                yield name, statement.lineno
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                yield name, statement.lineno
            case ast.ClassDef(name=name):
                yield name, statement.lineno
                for member, line in [*defined_in(statement.body), *attributes_of(statement)]:
                    yield f"{name}.{member}", line


def attributes_of(owner: ast.ClassDef) -> Iterator[tuple[str, int]]:
    for node in ast.walk(owner):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store(), attr=name):
                yield name, node.lineno


def follow(project: Path, page: Path, text: str, address: str) -> tuple[Path, str | int]:
    """The file, and the anchor or line, that `[text](address)` leads to, or a `ValueError`."""
    path, _, anchor = unquote(address).partition("#")
    target = (page.parent / path).resolve() if path else page
    if not target.is_relative_to(project):
        raise ValueError(f"{path} is outside the project")
    if not target.exists():
        raise ValueError(f"there is no {path}")
    if target.suffix == ".md":
        if anchor and anchor not in anchors(headings_of(target)):
            raise ValueError(f"{target.name} has no heading for #{anchor}")
    elif anchor:
        raise ValueError(f"{address} would go stale; name a definition in the link's text instead")
    elif target.suffix == ".py" and (named := CODE_NAME.fullmatch(text)):
        if named[1] not in definitions(target):
            raise ValueError(f"{path} does not define {named[1]}")
        return target, definitions(target)[named[1]]
    return target, anchor
