"""From Python to C: run mypyc on a copy of the package, and prepare what it writes."""

import contextlib
import re
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from mypy.errors import CompileError
from mypyc.build import generate_c_extension_shim, get_mypy_config, include_dir
from mypyc.codegen import emitmodule
from mypyc.common import shared_lib_name
from mypyc.errors import Errors
from mypyc.irbuild.mapper import Mapper
from mypyc.options import CompilerOptions, TargetPython

from building.enums import read_enums_directly
from building.folding import fold_constants
from building.refusals import RefusedError, check_sources
from building.tuning import replaced, tuned

# Everything that runs for each node, and what fills its tables at import.
COMPILED: Final = (
    "core/*.py",
    "board/*.py",
    "movegen/*.py",
    "evaluation/*.py",
    "nnue/original/*.py",
    "nnue/modern/*.py",
    "notation/coordinates.py",
    "notation/placement.py",
    *(f"search/{name}.py" for name in ("base", "draws", "move_queue", "node", "techniques")),
    "search/transposition.py",
    "search/original/*.py",
    "search/modern/*.py",
)
LEFT_OUT: Final = (
    "__init__.py",
    "native.py",
    "named.py",
    "choice.py",
    "scale.py",
    "deepening.py",
    "mate_search.py",
    "tuning.py",
    "formats.py",
    "parity.py",
    "weights.py",
    "psn2.py",
    "numpy_kernels.py",
    "numpy_twins.py",
)
GROUP: Final = "pawnstar.engine"


@dataclass(frozen=True)
class Translation:
    """One C file that holds every compiled module, and the names to import from its library."""

    source: Path
    headers: list[Path]
    modules: list[str]


def compiled_sources(package: Path) -> list[Path]:
    found = {path for pattern in COMPILED for path in package.glob(pattern)}
    return sorted(path for path in found if path.name not in LEFT_OUT)


def translate(
    package: Path,
    work: Path,
    counting: bool = True,
    python: TargetPython | None = None,
    without: Collection[str] = (),
) -> Translation:
    """`without` names edits to leave out, to see what they are worth."""
    copy, folder = work / "pawnstar", work / "c"
    shutil.copytree(package, copy, ignore=shutil.ignore_patterns("__pycache__"))
    # The real one imports the whole library, which mypyc would check at length for nothing.
    (copy / "__init__.py").write_text("", encoding="utf-8")
    set_flags(copy / "core" / "flags.py", {"COMPILED": True, "COUNTING": counting})
    if not counting:
        remove_counting(copy / "search")
    sources = [path.relative_to(work) for path in compiled_sources(copy)]
    check_sources(work, sources)
    with contextlib.chdir(work):
        files = run_mypyc(sources, python, without)
    modules = [".".join(path.with_suffix("").parts) for path in sources]
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    (main,) = (name for name in files if name.endswith(".c"))
    text = files[main] + "".join(entry_point(module, folder) for module in modules)
    (folder / main).write_text(tuned(text, without), encoding="utf-8")
    headers = [Path(include_dir()), folder]
    return Translation(folder / main, headers, [shared_lib_name(GROUP), *modules])


def run_mypyc(
    paths: list[Path], python: TargetPython | None, without: Collection[str]
) -> dict[str, str]:
    """The steps of `mypycify`, with one of ours between them. Gives each C file's name and text."""
    options = CompilerOptions(group_name=GROUP, target_python=python)
    # Leaving out the interpreter's branches shows which functions only do arithmetic.
    arguments = ["--config-file=", "--no-incremental", "--always-true=COMPILED", *map(str, paths)]
    sources, _, mypy_options = get_mypy_config(arguments, None, options, None)
    groups: emitmodule.Groups = [(sources, GROUP)]
    try:
        checked = emitmodule.parse_and_typecheck(sources, mypy_options, options, groups)
    except CompileError as error:
        raise RefusedError("\n".join(["mypy finds errors:", *error.messages])) from None
    with contextlib.closing(checked.manager.metastore):
        mapper, errors = Mapper({source.module: GROUP for source in sources}), Errors(mypy_options)
        if "constants" not in without:
            fold_constants(checked, [source.module for source in sources])
        modules = emitmodule.compile_modules_to_ir(checked, mapper, options, errors)
        if errors.num_errors:
            raise RefusedError("\n".join(["mypyc cannot compile this:", *errors.new_messages()]))
        if "enums" not in without:
            read_enums_directly(modules, checked)
        return dict(emitmodule.compile_ir_to_c(groups, modules, checked, mapper, options)[GROUP])


def entry_point(module: str, folder: Path) -> str:
    """mypyc would make of this a small library that only finds the large one.

    Putting them all in the large one is as good, and saves a run of the compiler for each module.
    """
    path = generate_c_extension_shim(module, module.rpartition(".")[2], str(folder), GROUP)
    return replaced(r"PyMODINIT_FUNC PyInit___init__.*", "", Path(path).read_text(encoding="utf-8"))


def remove_counting(folder: Path) -> None:
    """`counters.nodes += 1` becomes `1`, so that a call on the right would still be made."""
    removed = 0
    for path in folder.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        text, count = re.subn(r"(?m)^( +)(?:self\.)?counters\.\w+ \+= ", r"\1", text)
        path.write_text(text, encoding="utf-8")
        removed += count
    if not removed:
        raise RuntimeError("there are no counters to remove")


def set_flags(path: Path, flags: dict[str, bool]) -> None:
    text = path.read_text(encoding="utf-8")
    for name, value in flags.items():
        text, changed = re.subn(rf"^({name}: \S+ = ).*", rf"\g<1>{value!r}", text, flags=re.M)
        if changed != 1:
            raise RuntimeError(f"{path.name} has no flag called {name}")
    path.write_text(text, encoding="utf-8")
