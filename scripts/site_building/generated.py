"""The pages that nobody writes, as Markdown: the source, its folders, and the API reference."""

import ast
import re
from enum import EnumType
from pathlib import Path
from typing import Final

import pawnstar.analysis

LANGUAGES: Final = {".py": "python", ".html": "html", ".ini": "ini", ".toml": "toml"}
# A search should find the manual, and the source needs the width that the contents would take.
SETTINGS: Final = "---\ntitle: '{title}'\nsearch: {{exclude: true}}\nhide: [toc]\n---\n"
REFERENCE: Final = """\
# API reference

Every public name, with its signature and docstring. [The library](library.md) has the examples."""


def reference() -> str:
    parts = [REFERENCE]
    for package in pawnstar, pawnstar.analysis:
        parts.append(f"## {package.__name__}")
        for name in package.__all__:
            parts.append(entry(getattr(package, name)))
    return "\n\n".join(parts)


def entry(public: type) -> str:
    name, module = public.__name__, public.__module__
    text = f"::: {module}.{name}"
    if isinstance(public, EnumType):
        # A heading for each of 64 squares would drown the contents.
        text += "\n    options: {members: false}\n\n"
        text += ", ".join(f"`{member}`" for member in public.__members__)
    return f"{text}\n\nSource: [`{name}`](../{module.replace('.', '/')}.py)"


def listing(project: Path, source: Path) -> str:
    text = source.read_text(encoding="utf-8", errors="replace")
    fence = "```" + max(re.findall("`+", text), key=len, default="")
    language = LANGUAGES.get(source.suffix, "text")
    return f'{heading(project, source)}{fence}{language} linenums="1"\n{text.rstrip()}\n{fence}\n'


def contents(project: Path, folder: Path) -> str:
    rows = [
        f"| [`{path.name}{'/' * path.is_dir()}`]({path.name}) | {summary(path)} |"
        for path in sorted(folder.iterdir(), key=lambda path: (path.is_file(), path.name))
        if not path.name.startswith((".", "__pycache__"))
    ]
    return heading(project, folder) + "\n".join(["| file | holds |", "|---|---|", *rows])


def heading(project: Path, source: Path) -> str:
    """The path. Within the package, each folder of it is a link."""
    path = source.relative_to(project)
    here = source if source.is_dir() else source.parent
    steps = [
        f"[{folder.name}]({'../' * len(here.relative_to(folder).parts) or './'})"
        if path.parts[0] == "pawnstar"
        else folder.name
        for folder in reversed(source.parents)
        if project in folder.parents
    ]
    trail = " / ".join([*steps, source.name.replace("_", r"\_")])
    return f"{SETTINGS.format(title=path.as_posix())}# {trail}\n\n"


def summary(path: Path) -> str:
    """The first line of a module's or a package's docstring."""
    source = path / "__init__.py" if path.is_dir() else path
    if source.suffix != ".py" or not source.exists():
        return ""
    return (ast.get_docstring(ast.parse(source.read_bytes())) or "").partition("\n")[0]
