"""On Linux, make a compiled wheel for 64-bit Windows, and a zip that needs no Python.

gcc for Windows compiles the engine, and its profile is recorded under Wine.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Final

from mypyc.options import TargetPython

from building import bundle
from building.foreign import MICROMAMBA, PROJECT, Needs, dependencies, fetch_python, install, run
from building.toolchain import Toolchain
from building.translate import translate
from building.variants import AVX2, BASELINE, build_variants
from building.wine import WINE

COMPILER: Final = "x86_64-w64-mingw32-gcc"
NEEDED: Final[Needs] = {
    COMPILER: "apt install gcc-mingw-w64-x86-64-win32",
    bundle.MINGW_LICENCE: "apt install mingw-w64-common",
    bundle.PYTHON_NOTICES: "apt install python3",
    **WINE,
    **MICROMAMBA,
}
VERSION: Final = "3.12"
TAG: Final = f"cp{VERSION.replace('.', '')}"
PLATFORM: Final = "win_amd64"
NUMPY: Final = "numpy<2"  # later ones need functions that Wine 8 lacks


def toolchain(conda: Path, python: Path) -> Toolchain:
    # gcc does not align Windows's stack for AVX, and so must not assume that it is.
    options = ["-DMS_WIN64=", "-DNDEBUG", "-Wa,-muse-unaligned-vector-move"]
    return Toolchain(
        compiler=[COMPILER, *options, f"-I{conda / 'include'}"],
        linker=[COMPILER, "-shared", "-static-libgcc", "-s"],
        libraries=[str(conda / f"python{VERSION.replace('.', '')}.dll")],
        suffix=f".{TAG}-{PLATFORM}.pyd",
        python=["wine", str(python / "python.exe")],
    )


def make_wheel(compiled: Path, work: Path, output: Path) -> Path:
    """The pure wheel, with the compiled code added."""
    pure, unpacked, tool = work / "pure", work / "unpacked", [sys.executable, "-m"]
    run(
        "env", "PAWNSTAR_BUILD=interpreted", *tool, "pip", "wheel", "--no-deps", "-w", pure, PROJECT
    )
    run(*tool, "wheel", "unpack", "--dest", unpacked, *pure.iterdir())
    (root,) = unpacked.iterdir()
    shutil.copytree(compiled, root / "pawnstar" / "compiled")
    (description,) = root.glob("*.dist-info/WHEEL")
    text = description.read_text(encoding="utf-8").replace("Purelib: true", "Purelib: false")
    description.write_text(re.sub("Tag: .*", f"Tag: {TAG}-{TAG}-{PLATFORM}", text), "utf-8")
    run(*tool, "wheel", "pack", "--dest-dir", output, root)
    return output / f"{root.name}-{TAG}-{TAG}-{PLATFORM}.whl"


def build(output: Path) -> tuple[Path, Path]:
    """The wheel and the zip. Call it within `private_wine`."""
    with tempfile.TemporaryDirectory(prefix="pawnstar-windows-") as name:
        work = Path(name)
        conda, folder = fetch_python("win-64", VERSION, work), work / "zip" / "pawnstar"
        python = folder / "python"
        site = python / "Lib" / "site-packages"
        bundle.copy_python(conda, python)
        install([*dependencies(), NUMPY], [PLATFORM], VERSION, site)

        code = translate(PROJECT / "pawnstar", work, python=TargetPython.parse(VERSION))
        compiled = build_variants(PROJECT, code, toolchain(conda, python), [AVX2, BASELINE], work)
        wheel = make_wheel(compiled, work, work)

        install(["--no-deps", str(wheel)], [PLATFORM], VERSION, site)
        bundle.finish(folder, conda, VERSION)
        for litter in [site / "bin", *site.glob("numpy/**/tests"), *folder.rglob("__pycache__")]:
            shutil.rmtree(litter, ignore_errors=True)
        stem = wheel.name.partition(f"-{TAG}")[0]
        archive = Path(shutil.make_archive(str(work / f"{stem}-windows"), "zip", folder.parent))
        return deliver(wheel, output), deliver(archive, output)


def deliver(path: Path, output: Path) -> Path:
    """A file of that name is replaced only by a whole one."""
    output.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(path, output / f"{path.name}.part")).replace(output / path.name)
