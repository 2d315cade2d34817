"""No page names code that is gone, or has a broken link.

A page names our code in one of three ways, from the strictest check to the loosest:

    [`Board.play`](../pawnstar/board/board.py)   that file must define it
    `pawnstar/cli.py`, `pawnstar.analysis`       the file, or the module and name, must exist
    `Board.play`, `first_square`, `close()`      the class must have it; the source must use it

A single plain word in backquotes could be anything, and is not checked.
"""

import ast
import builtins
import re
from functools import cache
from pathlib import Path

import pytest
from chapters import CHAPTERS

from site_building.links import (
    FENCED,
    LINK,
    definitions,
    follow,
    is_external,
    manual_pages,
    prose_of,
)

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("pawnstar", "scripts", "tests")
SOURCES = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]

# Names that look like our code, but are not.
NOT_OURS = {
    "my_file.py",
    "mine.py",
    "step.py",
    "pawnstar.exe",
    "WhiteAccuracy",
    "BlackAccuracy",
    "WhiteACPL",
    "BlackACPL",
    # The changelog names these as gone.
    "scripts/match.py",
    "scripts/tune.py",
    "scripts/train_net.py",
    "Engine.pawn_value",
}

SPAN = re.compile(r"`([^`]+)`")
PATH = re.compile(rf"(?<![\w/.-])(?:{'|'.join(FOLDERS)}|docs|nnue)/[\w/.-]*[\w/]")
NAME = re.compile(r"([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)(\(.*\))?", re.DOTALL)


@cache
def vocabulary():
    """Every word of our code, but none that is only in a comment or a docstring."""
    words = set(dir(builtins))
    for source in SOURCES:
        if source != Path(__file__).resolve():
            words.add(source.stem)
            code = re.sub(r'(?ms)^ *""".*?"""', "", source.read_text(encoding="utf-8"))
            words.update(re.findall(r"\w+", re.sub(r"(?m)(^| )# .*", "", code)))
    for settings in "pyproject.toml", "tox.ini":
        words.update(re.findall(r"\w+", (ROOT / settings).read_text(encoding="utf-8")))
    return words


@cache
def defined():
    return {name for source in SOURCES for name in definitions(source)}


def is_in_package(parts):
    """Whether `pawnstar.x.y` is a module, or is defined or imported in one."""
    path = ROOT
    while parts and (path / parts[0]).is_dir():
        path, parts = path / parts[0], parts[1:]
    source = path / "__init__.py"
    if parts and (path / f"{parts[0]}.py").is_file():
        source, parts = path / f"{parts[0]}.py", parts[1:]
    nodes = ast.walk(ast.parse(source.read_bytes()))
    if parts and any(isinstance(node, ast.alias) and node.name == parts[0] for node in nodes):
        return ".".join(parts) in defined()
    return not parts or ".".join(parts) in definitions(source)


def is_known(name, is_called, own_words):
    parts = name.split(".")
    if name in NOT_OURS or (ROOT / name).exists():
        return True
    if name.endswith(".py"):
        return any(source.name == name for source in SOURCES)
    if parts[0] == "pawnstar":
        return is_in_package(parts)
    if len(parts) == 2 and re.match("[A-Z][a-z]", name) and parts[0] in defined():
        return name in defined()
    # A dotted name that starts in lower case is a file, or belongs to another package.
    looks_like_code = is_called or re.search("[a-z]_|[A-Z]_|[a-z][A-Z]", name) or len(parts) == 2
    if not looks_like_code or (len(parts) > 1 and not re.match("[A-Z][a-z]", name)):
        return True
    return all(part in vocabulary() or part in own_words for part in parts)


def faults(page, project=ROOT):
    whole, prose = page.read_text(encoding="utf-8"), prose_of(page)
    found = []
    for text, address in LINK.findall(prose):
        try:
            if not is_external(address):
                follow(project, page, text, address)
        except ValueError as error:
            found.append(str(error))
    for path in PATH.findall(LINK.sub("", whole)):
        if not (ROOT / path).exists() and path not in NOT_OURS:
            found.append(f"there is no {path}")
    own_words = set(re.findall(r"\w+", "".join(block[0] for block in FENCED.finditer(whole))))
    for span in SPAN.findall(re.sub(r"\[`[^`]*`\]\(\S*?\.py\)", "", prose)):
        if (name := NAME.fullmatch(span)) and not is_known(name[1], name[2], own_words):
            found.append(f"nothing is called {name[1]}")
    return found


@pytest.mark.parametrize("page", manual_pages(ROOT), ids=lambda page: str(page.relative_to(ROOT)))
def test_what_a_page_names_exists(page):
    assert faults(page) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("[a](code.py)", "[a](gone.py)"),
        ("![a](code.py)", "![a](gone.png)"),
        ("[a](#the-title-1)", "[a](#the-title-2)"),
        ("[a](page.md#the-title)", "[a](page.md#a-comment)"),
        ("[`Engine.close`](code.py)", "[`Engine.stop`](code.py)"),
        ("[`Engine.size`](code.py)", "[`size`](code.py)"),
        ("`scripts/benchmark.py`", "`scripts/gone.py`"),
        ("\n```sh\npython scripts/benchmark.py\n```", "\n```sh\npython scripts/gone.py\n```"),
        ("`alphabeta.py`", "`gone.py`"),
        ("`pawnstar.search.limits.Limits`", "`pawnstar.search.Limits`"),
        ("`pawnstar.Engine.search`", "`pawnstar.Engine.perft`"),
        ("`Position.perft(3)`", "`Position.search(3)`"),
        ("`Engine.close`", "`Vanished.close`"),
        ("`legal_moves`", "`lawful_moves`"),
        ("`perft()`", "`vanish()`"),
        ("`TranspositionTable`", "`VanishedTable`"),
    ],
)
def test_the_check_can_fail(right, wrong, tmp_path):
    code = "class Engine:\n    def close(self):\n        self.size = 0\n"
    (tmp_path / "code.py").write_text(code, encoding="utf-8")
    page = tmp_path / "page.md"
    for text, count in (right, 0), (wrong, 1):
        page.write_text(f"# The title\n## The `title`\n```\n# a comment\n```\n{text}\n", "utf-8")
        assert len(faults(page, tmp_path)) == count, text


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.name)
def test_a_chapter_is_listed_and_has_its_parts(chapter):
    text = chapter.read_text(encoding="utf-8")
    assert f"({chapter.name})" in chapter.with_name("README.md").read_text(encoding="utf-8")
    assert re.search(r"\[`[\w.]+`\]\(\.\./\.\./pawnstar/", text), "points to no code"
    assert "```pycon" in text, "has no example"
    assert re.findall("(?m)^## (.*)", text)[-1] == "Try it"
