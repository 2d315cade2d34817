"""Compile for 64-bit ARM Linux, and check the golden benches under qemu, and that NEON is used.

This is `tox -e arm`. qemu shows that the code is right, and nothing about its speed.
"""

import argparse
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Final

from mypyc.options import TargetPython

from building.foreign import (
    MICROMAMBA,
    PROJECT,
    Needs,
    dependencies,
    fetch_python,
    install,
    require,
)
from building.kernels import KERNELS, kernel_assembly
from building.toolchain import Toolchain
from building.translate import Translation, translate
from building.variants import BASELINE, build_variants
from check_golden import CheckError, Install, report

COMPILER: Final = "aarch64-linux-gnu-gcc"
SYSTEM: Final = "/usr/aarch64-linux-gnu"
NEEDED: Final[Needs] = {
    COMPILER: "apt install gcc-aarch64-linux-gnu",
    Path(SYSTEM, "include", "stdio.h"): "apt install libc6-dev-arm64-cross",
    "qemu-aarch64": "apt install qemu-user",
    **MICROMAMBA,
}
VERSION: Final = "3.12"
PLATFORMS: Final = ("manylinux2014_aarch64", "manylinux_2_28_aarch64")


def check_neon(code: Translation, toolchain: Toolchain) -> None:
    assembly = kernel_assembly(code, toolchain)
    for name, kernel in KERNELS.items():
        for instruction in kernel.neon:
            if not re.search(rf"\s{instruction}\s+v\d+\.(8h|4s|2d)", assembly[name]):
                raise CheckError(f"{name} has no {instruction} on a whole NEON register")
    print(f"all {len(KERNELS)} kernels use NEON", flush=True)


def check(work: Path) -> bool:
    python, site = fetch_python("linux-aarch64", VERSION, work), work / "site"
    install(dependencies(), PLATFORMS, VERSION, site)
    toolchain = Toolchain(
        compiler=[COMPILER, "-fPIC", "-DNDEBUG", f"-I{python / 'include' / f'python{VERSION}'}"],
        linker=[COMPILER, "-shared"],
        suffix=f".cpython-{VERSION.replace('.', '')}-aarch64-linux-gnu.so",
    )
    code = translate(PROJECT / "pawnstar", work, python=TargetPython.parse(VERSION))
    check_neon(code, toolchain)
    compiled = build_variants(PROJECT, code, toolchain, [BASELINE], work, profiled=False)
    for name in ("pawnstar", "nnue"):
        shutil.copytree(PROJECT / name, site / name)
    shutil.copytree(compiled, site / "pawnstar" / "compiled")

    emulated = Install("compiled", work / "empty")
    emulated.interpreter = ["qemu-aarch64", "-L", SYSTEM, str(python / "bin" / "python")]
    emulated.environment["PYTHONPATH"] = str(site)
    return report(emulated.check(v12=None))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    require(NEEDED)
    with tempfile.TemporaryDirectory(prefix="pawnstar-arm-") as work:
        try:
            sys.exit(not check(Path(work)))
        except CheckError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
