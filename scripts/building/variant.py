"""Building one variant of the compiled engine, into the folder that `pawnstar.build` looks for.

With gcc it is compiled twice: once to record what a real search does, and again to suit that.
"""

import copy
import os
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Final

from setuptools import Extension

from building.toolchain import (
    IS_WINDOWS,
    Variant,
    compile_extension,
    predefined_macros,
    vector_instructions,
)
from building.translate import translate

# Options that mypyc's own would otherwise overrule, or that suit its code.
TUNING: Final = ("-Wno-error", "-g0", "-fwrapv", "-funroll-loops", "-fno-stack-protector")
GCC_INLINING: Final = (
    "-fwhole-program",
    "--param=max-inline-insns-auto=160",
    "--param=inline-unit-growth=150",
)
CLANG_INLINING: Final = ("-mllvm", "-inline-threshold=600")
TRAINING: Final = "bench 7\ngo perft 5\nposition startpos moves a2a3 h7h6\ngo nodes 200000\n"


def build_variant(project: Path, variant: Variant, counting: bool, work: Path, into: Path) -> None:
    macros = predefined_macros(variant)
    flags = {
        "COMPILED": True,
        "COUNTING": counting,
        "VECTOR_INSTRUCTIONS": vector_instructions(macros),
    }
    library, modules = translate(project / "pawnstar", work, flags)
    into.mkdir(parents=True)
    (into / "modules").write_text("\n".join(modules), encoding="ascii")
    (into / "requires").write_text("\n".join(sorted(variant.requires)), encoding="ascii")

    options = [*variant.options, *(() if IS_WINDOWS else TUNING)]
    is_gcc = "__GNUC__" in macros and "__clang__" not in macros
    options += GCC_INLINING if is_gcc else CLANG_INLINING if "__clang__" in macros else ()
    if is_gcc and variant.runs_here:
        compile_library(
            library, [*options, "-fprofile-generate", "-fno-profile-values"], work, into
        )
        train(project, into, work)
        options += ["-fprofile-use", "-Wno-missing-profile"]
    compile_library(library, options, work, into)


def compile_library(library: Extension, options: list[str], work: Path, into: Path) -> None:
    extension = copy.copy(library)
    extension.extra_compile_args = [*library.extra_compile_args, *options]
    extension.extra_link_args = [option for option in options if option.startswith("-fprofile")]
    shutil.copy(compile_extension(extension, work), into / f"engine{EXTENSION_SUFFIXES[0]}")


def train(project: Path, variant_folder: Path, work: Path) -> None:
    """Run the recording build. It leaves its counts beside the object files."""
    site = work / "training"
    shutil.copytree(project / "pawnstar", site / "pawnstar")
    shutil.copytree(variant_folder, site / "pawnstar" / "compiled" / variant_folder.name)
    shutil.copytree(project / "nnue", site / "nnue")
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PAWNSTAR_")
    }
    environment.pop("PYTHONSAFEPATH", None)  # it would hide the working directory's package
    subprocess.run(
        [sys.executable, "-m", "pawnstar"],
        input=TRAINING.encode(),
        stdout=subprocess.DEVNULL,
        cwd=site,
        env=environment,
        check=True,
    )
