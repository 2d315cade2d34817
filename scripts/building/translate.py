"""From Python to C: run mypyc on a copy of the package, and prepare what it writes."""

import contextlib
import re
import shutil
from pathlib import Path
from typing import Final, cast

from mypyc.build import mypycify
from setuptools import Extension

from building.tuning import tuned

# Everything that runs for each node, and what fills its tables at import.
COMPILED: Final = (
    "core/*.py",
    "board/*.py",
    "movegen/*.py",
    "evaluation/*.py",
    *(f"nnue/{name}.py" for name in ("accumulator", "checksum", "kernels", "network")),
    *(f"nnue/{name}.py" for name in ("rows", "shape")),
    "notation/coordinates.py",
    *(f"search/{name}.py" for name in ("draws", "node", "queue", "state", "techniques")),
    "search/transposition.py",
    "search/original/*.py",
    "search/modern/*.py",
)
LEFT_OUT: Final = ("__init__.py", "native.py", "named.py", "choice.py", "deepening.py", "tuning.py")
GROUP: Final = "pawnstar.engine"


def compiled_sources(package: Path) -> list[Path]:
    found = {path for pattern in COMPILED for path in package.glob(pattern)}
    return sorted(path for path in found if path.name not in LEFT_OUT)


def translate(package: Path, work: Path, flags: dict[str, object]) -> tuple[Extension, list[str]]:
    """One extension that holds every compiled module, and the names to import from it."""
    copy = work / "pawnstar"
    shutil.copytree(package, copy, ignore=shutil.ignore_patterns("__pycache__"))
    # The real one imports the whole library, which mypyc would check at length for nothing.
    (copy / "__init__.py").write_text("", encoding="utf-8")
    set_flags(copy / "core" / "flags.py", flags)
    if not flags["COUNTING"]:
        remove_counting(copy / "search")
    with contextlib.chdir(work):
        sources = [str(path.relative_to(work)) for path in compiled_sources(copy)]
        library, *shims = mypycify(
            # Leaving out the interpreter's branches shows which functions only do arithmetic.
            ["--config-file=", "--no-incremental", "--always-true=COMPILED", *sources],
            group_name=GROUP,
            target_dir=str(work / "c"),
        )
    # mypyc gives each module a small library of its own that only finds the large one. Putting
    # them all in it is as good, and saves forty runs of the compiler.
    texts = [Path(name).read_text(encoding="utf-8") for shim in shims for name in shim.sources]
    joined = re.sub(r"PyMODINIT_FUNC PyInit___init__.*", "", "".join(texts))
    (main,) = map(Path, library.sources)
    main.write_text(tuned(main.read_text(encoding="utf-8") + joined), encoding="utf-8")
    return cast(Extension, library), [library.name, *(shim.name for shim in shims)]


def remove_counting(folder: Path) -> None:
    for path in folder.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        path.write_text(re.sub(r"(?m)^( +)(self\.)?counters\.\w+ \+= .*", r"\1pass", text), "utf-8")


def set_flags(path: Path, flags: dict[str, object]) -> None:
    text = path.read_text(encoding="utf-8")
    for name, value in flags.items():
        text, changed = re.subn(rf"^({name}: \S+ = ).*", rf"\g<1>{value!r}", text, flags=re.M)
        if changed != 1:
            raise RuntimeError(f"{path.name} has no flag called {name}")
    path.write_text(text, encoding="utf-8")
