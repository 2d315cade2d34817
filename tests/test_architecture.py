"""Imports point one way, in the order of the table in docs/architecture.md."""

import ast
import graphlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def module_name(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


SOURCES = {module_name(path.relative_to(ROOT)): path for path in ROOT.glob("pawnstar/**/*.py")}


def imports_of(text):
    """Wherever they stand: inside a function, or under TYPE_CHECKING, they count too."""
    found = set()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports name their module in full"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            found.update(name if name in SOURCES else node.module for name in names)
    return found


IMPORTS = {name: imports_of(path.read_bytes()) for name, path in SOURCES.items()}


def documented_parts():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    first_column = " ".join(re.findall(r"(?m)^\|(.*?)\|", page.split("\n## ")[0]))
    return [module_name(Path(path)) for path in re.findall(r"\]\(\.\./(.*?)\)", first_column)]


PARTS = documented_parts()


def part_of(module):
    """The package itself is a part, but holds none of its modules."""
    holders = [part for part in PARTS if module.startswith(f"{part}.") and part != "pawnstar"]
    assert module in PARTS or holders, f"docs/architecture.md has no place for {module}"
    return module if module in PARTS else max(holders, key=len)


def backward(imports):
    return [
        f"{module} imports {other}"
        for module, others in imports.items()
        for other in sorted(others & SOURCES.keys())
        if PARTS.index(part_of(other)) > PARTS.index(part_of(module))
    ]


def importers_of(package):
    return {
        part_of(module)
        for module, others in IMPORTS.items()
        if any(other.split(".")[0] == package for other in others)
    }


def test_the_table_lists_the_whole_package():
    assert {part_of(module) for module in SOURCES} == set(PARTS)


def test_imports_point_one_way():
    assert backward(IMPORTS) == []


def test_a_backward_import_is_found_even_inside_a_function():
    imports = {"pawnstar.core.move": imports_of("def f():\n    from pawnstar import engine")}
    assert backward(imports) == ["pawnstar.core.move imports pawnstar.engine"]


def test_there_is_no_cycle():
    graphlib.TopologicalSorter(IMPORTS).prepare()  # raises an error that names any


def test_only_interop_and_the_lab_import_python_chess():
    parts = {"pawnstar.interop", "pawnstar.interop.python_chess", "pawnstar.lab"}
    assert importers_of("chess") == parts


def test_only_the_trainer_imports_numba():
    modules = [module for module, others in IMPORTS.items() if "numba" in others]
    assert modules and all(module.startswith("pawnstar.lab.train.") for module in modules)


def test_only_what_talks_to_a_person_imports_rich():
    assert min(importers_of("rich"), key=PARTS.index) == "pawnstar.terminal"


def test_nothing_that_a_gui_starts_can_reach_rich():
    reached = ["pawnstar", "pawnstar.cli", "pawnstar.commands.uci"]
    for module in reached:
        reached.extend(IMPORTS.get(module, set()).difference(reached))
    assert "pawnstar.search.original.alphabeta" in reached
    assert [module for module in reached if module.split(".")[0] == "rich"] == []


def test_a_game_over_uci_loads_neither_python_chess_nor_rich():
    program = (
        "import sys; sys.modules['chess'] = sys.modules['rich'] = None; "
        "from pawnstar.cli import main; sys.exit(main())"
    )
    done = subprocess.run(
        [sys.executable, "-c", program],
        input="uci\nposition startpos moves a2a3 h7h5\ngo depth 2\n",
        env=os.environ | {"PAWNSTAR_EVALFILE": "parity"},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "bestmove" in done.stdout
