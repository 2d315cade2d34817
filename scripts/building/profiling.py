"""Profile-guided optimisation: record what a real search does, for the compiler to suit.

gcc and clang can both do it, though clang needs parts that are packaged separately. The counts are
of the source's branches, so one recording serves every variant.
"""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from building.toolchain import Toolchain, can_compile

# What this never runs is compiled for size, so it takes in both searches, both kinds of net, and
# both a private table and a shared one.
TRAINING: Final = """
go perft 5
setoption name Search value original
bench 7
setoption name Search value modern
position startpos moves a2a3 h7h6
go nodes 200000
bench 10
setoption name Threads value 2
bench 8
setoption name EvalFile value nnue/pawnstar.bin
bench 7
setoption name Search value original
bench 6
"""
RAW_PROFILE: Final = "search.profraw"


class GccProfile:
    """The counts are left beside the object file, where the next compilation looks for them."""

    leaving_out_cold = "-fprofile-exclude-files=^cold$"
    # Counting comes before inlining and unrolling, which here would only cost time.
    recording_options = (
        "-fprofile-generate",
        "-fno-profile-values",
        leaving_out_cold,
        "-fno-unroll-loops",
        "--param=inline-unit-growth=0",
    )

    def is_available(self, toolchain: Toolchain, work: Path) -> bool:
        return can_compile(toolchain, work, *self.recording_options)

    def using_options(self, recording: Path, folder: Path) -> list[str]:
        shutil.copy(recording / "engine.gcda", folder)
        return ["-fprofile-use", self.leaving_out_cold]


class ClangProfile:
    """The counts are left in a raw file, which llvm-profdata must convert."""

    recording_options = ("-fprofile-generate",)

    def __init__(self, toolchain: Toolchain) -> None:
        command = [*toolchain.compiler, "-print-prog-name=llvm-profdata"]
        self.converter = subprocess.check_output(command, text=True).strip()

    def is_available(self, toolchain: Toolchain, work: Path) -> bool:
        has_converter = shutil.which(self.converter) is not None
        return has_converter and can_compile(toolchain, work, *self.recording_options)

    def using_options(self, recording: Path, folder: Path) -> list[str]:
        profile = folder / "search.profdata"
        command = [self.converter, "merge", "-o", str(profile), str(recording / RAW_PROFILE)]
        subprocess.run(command, check=True)
        return [f"-fprofile-use={profile}"]


def available_profile(toolchain: Toolchain, work: Path) -> GccProfile | ClangProfile | None:
    macros = toolchain.macros()
    if "__GNUC__" not in macros:
        return None
    profile = ClangProfile(toolchain) if "__clang__" in macros else GccProfile()
    return profile if profile.is_available(toolchain, work) else None


def train(python: Sequence[str], project: Path, recording: Path) -> None:
    """Run the build that is in `recording`'s pawnstar/compiled."""
    shutil.copytree(project / "pawnstar", recording / "pawnstar", dirs_exist_ok=True)
    shutil.copytree(project / "nnue", recording / "nnue")
    shutil.copy(project / "pawnstar.book", recording)
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PAWNSTAR_")
    }
    environment.pop("PYTHONSAFEPATH", None)  # it would hide the working directory's package
    environment["LLVM_PROFILE_FILE"] = str(recording / RAW_PROFILE)
    # Pipes, since under Wine Python cannot start if one of its streams is a Linux file.
    done = subprocess.run(
        [*python, "-m", "pawnstar"],
        input=TRAINING.encode(),
        capture_output=True,
        cwd=recording,
        env=environment,
    )
    if done.returncode:
        raise RuntimeError(f"the search to profile failed:\n{done.stderr.decode(errors='replace')}")
