"""Building one variant of the compiled engine, in the folder where `pawnstar.system.build` looks.

Where it can be, it is compiled twice: once to record a profile, and again to suit that.
"""

import shutil
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Final

from building.profiling import ClangProfile, GccProfile, train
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
# Left alone, clang sizes a kernel's vectors by its 32-bit sum, and so half fills them.
CLANG_TUNING: Final = (
    "-mllvm",
    "-inline-threshold=600",
    "-mllvm",
    "-vectorizer-maximize-bandwidth",
)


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
    profile: GccProfile | ClangProfile | None = None
    if "__clang__" in macros:
        options += CLANG_TUNING
        profile = ClangProfile()
    elif "__GNUC__" in macros:
        options += GCC_INLINING
        profile = GccProfile()
    target = into / f"engine{EXTENSION_SUFFIXES[0]}"
    if profile is not None and variant.runs_here and profile.is_available(work):
        shutil.copy(
            compile_extension(library, [*options, *profile.recording_options], work), target
        )
        train(project, into, work)
        options += profile.using_options(work)
    shutil.copy(compile_extension(library, options, work), target)
