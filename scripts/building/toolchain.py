"""The C compiler: whether there is one, which it is, and how to ask it for each variant."""

import contextlib
import copy
import io
import os
import platform
import runpy
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from setuptools import Distribution, Extension
from setuptools.errors import BaseError, CCompilerError

IS_WINDOWS: Final = sys.platform == "win32"
VECTOR_MACROS: Final = {
    "__AVX512BW__": "AVX-512",
    "__AVX2__": "AVX2",
    "__SSE2__": "SSE2",
    "__ARM_NEON": "NEON",
}


@dataclass(frozen=True)
class Variant:
    name: str
    options: tuple[str, ...]
    requires: frozenset[str]
    runs_here: bool


def variants(package: Path, portable: bool) -> list[Variant]:
    """For this processor alone, or enough to suit every processor of the platform."""
    processor = runpy.run_path(str(package / "system" / "processor.py"))
    present, avx2_level = processor["instruction_sets"](), processor["AVX2_LEVEL"]
    baseline = Variant("baseline", (), frozenset(), runs_here=True)
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    if not is_x86 or "arm64" in os.environ.get("ARCHFLAGS", "") or "universal" in build_platform():
        return [baseline]
    options = ("/arch:AVX2",) if IS_WINDOWS else ("-march=x86-64-v3",)
    avx2 = Variant("avx2", options, avx2_level, runs_here=avx2_level <= present)
    if portable:
        return [avx2, baseline]
    if sys.platform == "linux" and present:
        return [Variant("native", ("-march=native", "-mprefer-vector-width=512"), present, True)]
    return [avx2 if avx2.runs_here else baseline]


def build_platform() -> str:
    return os.environ.get("_PYTHON_HOST_PLATFORM") or sysconfig.get_platform()


def compiler_command() -> list[str]:
    return shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))


def predefined_macros(variant: Variant) -> set[str]:
    if IS_WINDOWS:
        return {"__AVX2__" if variant.options else "__SSE2__"}
    # The same order as in the compilation itself, where the later option wins.
    options = [*shlex.split(os.environ.get("CFLAGS", "")), *variant.options]
    command = [*compiler_command(), *options, "-dM", "-E", "-x", "c", os.devnull]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return {line.split()[1] for line in listing.splitlines()}


def vector_instructions(macros: set[str]) -> str:
    return next((name for macro, name in VECTOR_MACROS.items() if macro in macros), "none")


def can_compile(work: Path, *trying: str) -> bool:
    """Only this may make an install interpreted. Any later failure is an error."""
    source = work / "probe.c"
    source.write_text(
        "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n", "ascii"
    )
    # A mistake in the user's options is to be reported, not taken for a missing compiler.
    options = {name: os.environ.pop(name) for name in ("CFLAGS", "LDFLAGS") if name in os.environ}
    try:
        with contextlib.redirect_stderr(io.StringIO()):
            compile_extension(Extension("probe", [str(source)]), trying, work)
    except (BaseError, CCompilerError, OSError):
        return False
    finally:
        os.environ.update(options)
    return True


def compile_extension(plain: Extension, options: Sequence[str], work: Path) -> Path:
    extension = copy.copy(plain)
    extension.extra_compile_args = [*plain.extra_compile_args, *options]
    extension.extra_link_args = [option for option in options if option.startswith("-fprofile")]
    distribution = Distribution({"ext_modules": [extension]})
    command = distribution.get_command_obj("build_ext")
    command.build_lib, command.build_temp = str(work / "library"), str(work / "objects")
    command.force = True
    command.ensure_finalized()
    command.run()
    return Path(command.get_ext_fullpath(extension.name))
