"""A C compiler, and the Python that it builds for."""

import contextlib
import io
import os
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Final

from mypyc.build import get_cflags, import_distutils
from setuptools import Distribution, Extension
from setuptools.errors import BaseError, CCompilerError, CompileError

from building.translate import Translation

# Options that mypyc's own would otherwise overrule, or that suit its code. One edit needs -fwrapv.
TUNING: Final = ("-Wno-error", "-g0", "-fwrapv", "-funroll-loops", "-fno-stack-protector")
GCC_TUNING: Final = (
    "-fwhole-program",
    "--param=max-inline-insns-auto=160",
    "--param=inline-unit-growth=150",
    "--param=vect-max-version-for-alias-checks=20",  # a kernel writes two arrays and reads eight
)
# Left alone, clang sizes a kernel's vectors by its 32-bit sum, and so half fills them.
CLANG_TUNING: Final = (
    "-mllvm",
    "-inline-threshold=600",
    "-mllvm",
    "-vectorizer-maximize-bandwidth",
)


@dataclass(frozen=True)
class Toolchain:
    """gcc or clang. `compiler` and `linker` are the commands, and `python` runs what they make."""

    compiler: Sequence[str]
    linker: Sequence[str]
    libraries: Sequence[str] = ()
    suffix: str = EXTENSION_SUFFIXES[0]
    python: Sequence[str] = (sys.executable,)

    def macros(self) -> set[str]:
        command = [*self.compiler, "-dM", "-E", "-x", "c", os.devnull]
        listing = subprocess.run(command, capture_output=True, text=True).stdout
        return {line.split()[1] for line in listing.splitlines()}

    def tuning(self) -> list[str]:
        own = CLANG_TUNING if "__clang__" in self.macros() else GCC_TUNING
        return [*get_cflags(compiler_type="unix"), *TUNING, *own]

    def compile(self, code: Translation, options: Sequence[str], folder: Path) -> Path:
        """Make a library in `folder`. gcc's profile suits any folder, as the names are relative."""
        folder.mkdir(parents=True, exist_ok=True)
        library = f"engine{self.suffix}"
        headers = [f"-I{path}" for path in code.headers]
        profiling = [option for option in options if option.startswith("-fprofile-generate")]
        for command in (
            [*self.compiler, *headers, *options, "-c", str(code.source), "-o", "engine.o"],
            [*self.linker, *profiling, "engine.o", *self.libraries, "-o", library],
        ):
            done = subprocess.run(
                command, cwd=folder, capture_output=True, text=True, errors="replace"
            )
            if done.returncode:
                raise CompileError(f"{shlex.join(command)}\n{done.stderr[-4000:]}")
            sys.stderr.write(done.stderr)
        return folder / library


class MicrosoftToolchain(Toolchain):
    """MSVC, which only setuptools knows how to find."""

    def macros(self) -> set[str]:
        return set()

    def tuning(self) -> list[str]:
        return get_cflags(compiler_type="msvc")

    def compile(self, code: Translation, options: Sequence[str], folder: Path) -> Path:
        extension = Extension(
            code.modules[0],
            [str(code.source)],
            include_dirs=list(map(str, code.headers)),
            extra_compile_args=list(options),
        )
        command = Distribution({"ext_modules": [extension]}).get_command_obj("build_ext")
        command.build_lib = command.build_temp = str(folder)
        command.ensure_finalized()
        command.run()
        return Path(command.get_ext_fullpath(extension.name))


def host_toolchain() -> Toolchain:
    """What setuptools would use, which follows CC, CFLAGS and the rest."""
    if sys.platform == "win32":
        return MicrosoftToolchain((), ())
    ccompiler, configuration = import_distutils()
    compiler = ccompiler.new_compiler()
    configuration.customize_compiler(compiler)
    headers = {f"-I{sysconfig.get_path(name)}" for name in ("include", "platinclude")}
    return Toolchain([*compiler.compiler_so, *sorted(headers)], compiler.linker_so)


def can_compile(toolchain: Toolchain, work: Path, *trying: str) -> bool:
    source = work / "probe.c"
    source.write_text(
        "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n", "ascii"
    )
    try:
        with contextlib.redirect_stderr(io.StringIO()):
            toolchain.compile(Translation(source, [], ["probe"]), trying, work / "probe")
    except (BaseError, CCompilerError, OSError):
        return False
    return True


def has_compiler(work: Path) -> bool:
    """Only this may make an install interpreted. Any later failure is an error."""
    # A mistake in the user's options is to be reported, not taken for a missing compiler.
    options = {name: os.environ.pop(name) for name in ("CFLAGS", "LDFLAGS") if name in os.environ}
    try:
        return can_compile(host_toolchain(), work)
    finally:
        os.environ.update(options)
