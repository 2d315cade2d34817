"""The compiled engine's variants, each in a folder where `pawnstar.system.build` looks for it.

An install may be moved to another machine, as a container's image is. So even a plain one holds a
variant for every processor of the platform, with the fastest for this one.
"""

import os
import platform
import runpy
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from building.profiling import available_profile, train
from building.toolchain import Toolchain
from building.translate import Translation

PROCESSOR: Final = runpy.run_path(str(Path(__file__).parents[2] / "pawnstar/system/processor.py"))


@dataclass(frozen=True)
class Variant:
    name: str
    options: tuple[str, ...] = ()
    requires: frozenset[str] = frozenset()

    def runs_here(self) -> bool:
        return not self.requires or self.requires <= PROCESSOR["instruction_sets"]()


BASELINE: Final = Variant("baseline")
AVX2: Final = Variant(
    "avx2",
    ("/arch:AVX2",) if sys.platform == "win32" else ("-march=x86-64-v3",),
    PROCESSOR["AVX2_LEVEL"],
)


def host_variants(portable: bool) -> list[Variant]:
    """The fastest first."""
    target = os.environ.get("_PYTHON_HOST_PLATFORM") or sysconfig.get_platform()
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    if not is_x86 or "arm64" in os.environ.get("ARCHFLAGS", "") or "universal" in target:
        return [BASELINE]
    present = PROCESSOR["instruction_sets"]()
    if portable or "avx512bw" not in present:
        return [AVX2, BASELINE]
    native = Variant("native", ("-march=native", "-mprefer-vector-width=512"), present)
    return [native, AVX2, BASELINE]


def build_variants(
    project: Path,
    code: Translation,
    toolchain: Toolchain,
    variants: list[Variant],
    work: Path,
    profiled: bool = True,
) -> Path:
    """Gives the folder to install as pawnstar/compiled."""
    tuning, recording = toolchain.tuning(), work / "recording"
    profile = available_profile(toolchain, work) if profiled else None
    if profile is not None:
        best = next(variant for variant in variants if variant.runs_here())
        options = [*tuning, *best.options, *profile.recording_options]
        library = toolchain.compile(code, options, recording)
        place(library, code, toolchain, recording / "pawnstar" / "compiled", best)
        train(toolchain.python, project, recording)

    def build(variant: Variant) -> None:
        folder = work / variant.name
        folder.mkdir()
        using = profile.using_options(recording, folder) if profile else []
        library = toolchain.compile(code, [*tuning, *variant.options, *using], folder)
        place(library, code, toolchain, work / "compiled", variant)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build, variants))
    return work / "compiled"


def place(
    library: Path, code: Translation, toolchain: Toolchain, compiled: Path, variant: Variant
) -> None:
    folder = compiled / variant.name
    folder.mkdir(parents=True)
    shutil.copy(library, folder / f"engine{toolchain.suffix}")
    (folder / "modules").write_text("\n".join(code.modules), encoding="ascii")
    (folder / "requires").write_text("\n".join(sorted(variant.requires)), encoding="ascii")
