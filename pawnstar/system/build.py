"""Choosing, at import, between the source and the compiled code that an install may hold.

The source is where it always is. Each compiled variant is a folder under `compiled/` with one
library, a list of the `modules` in it, and a list of the instructions that it `requires`.
"""

import importlib.util
import logging
import os
import platform
import sys
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Final

from pawnstar.system.processor import instruction_sets

COMPILED_FOLDER: Final = Path(__file__).parents[1] / "compiled"
VARIANTS: Final = ("native", "avx2", "baseline")  # the fastest first
VECTORS: Final = {"native": "AVX-512", "avx2": "AVX2", "interpreted": "numpy's"}
BASELINE_VECTORS: Final = {"x86_64": "SSE2", "amd64": "SSE2", "aarch64": "NEON", "arm64": "NEON"}
ASKED_FOR: Final = "PAWNSTAR_BUILD asks for it"
# The library's warning goes here. The program disables it, as each command gives its own.
LOGGER: Final = logging.getLogger("pawnstar.build")

# What `choose` chose: a variant or "interpreted", and in that case why.
chosen = "interpreted"
reason = ""


class VariantFinder:
    def __init__(self, folder: Path) -> None:
        self.library = str(folder / f"engine{EXTENSION_SUFFIXES[0]}")
        self.modules = words_in(folder / "modules")

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        return importlib.util.spec_from_file_location(name, self.library)


def choose() -> None:
    global chosen, reason
    if sys.platform == "win32":
        # There, to load numpy's libraries hangs while another thread waits on standard input.
        importlib.import_module("numpy")
    wish = os.environ.get("PAWNSTAR_BUILD", "").strip().lower()
    present = [name for name in VARIANTS if (COMPILED_FOLDER / name).is_dir()]
    if wish == "interpreted":
        reason = ASKED_FOR
    elif not present:
        reason = "this copy was not compiled; `pip install .` does that, given a C compiler"
    elif importlib.util.find_spec("librt") is None:
        reason = "the compiled code needs the librt package, which is not installed"
    elif usable := [name for name in present if can_run(COMPILED_FOLDER / name)]:
        chosen = wish if wish in usable else usable[0]
        sys.meta_path.insert(0, VariantFinder(COMPILED_FOLDER / chosen))
    else:
        reason = "it was compiled for another kind of processor; build it again on this one"


def can_run(folder: Path) -> bool:
    required = words_in(folder / "requires")
    return not required or required <= instruction_sets()


def words_in(path: Path) -> set[str]:
    return set(path.read_text(encoding="ascii").split())


def vector_instructions() -> str:
    return VECTORS.get(chosen) or BASELINE_VECTORS.get(platform.machine().lower(), "none")


def warning() -> str:
    return f"running interpreted, about 100 times slower: {reason}"
