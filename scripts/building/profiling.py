"""Profile-guided optimisation: record what a real search does, for the compiler to suit.

gcc and clang can both do it, though clang needs parts that are packaged separately.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Final

from building.toolchain import can_compile, compiler_command

# What this never runs is compiled for size, so it takes in both kinds of search and both tables.
TRAINING: Final = """
bench 7
go perft 5
position startpos moves a2a3 h7h6
go nodes 200000
setoption name Search value modern
bench 10
setoption name Threads value 2
bench 8
setoption name Search value original
bench 6
"""


class GccProfile:
    """The counts are left beside the object files, where the next compilation finds them."""

    recording_options = ("-fprofile-generate", "-fno-profile-values")

    def is_available(self, work: Path) -> bool:
        return can_compile(work, *self.recording_options)

    def using_options(self, work: Path) -> list[str]:
        return ["-fprofile-use", "-Wno-missing-profile"]


class ClangProfile:
    """The counts are left in a raw file, which llvm-profdata must convert."""

    recording_options = ("-fprofile-generate",)

    def __init__(self) -> None:
        command = [*compiler_command(), "-print-prog-name=llvm-profdata"]
        self.converter = subprocess.check_output(command, text=True).strip()

    def is_available(self, work: Path) -> bool:
        return bool(shutil.which(self.converter)) and can_compile(work, *self.recording_options)

    def using_options(self, work: Path) -> list[str]:
        profile = work / "search.profdata"
        subprocess.run(
            [self.converter, "merge", "-o", profile, work / "search.profraw"], check=True
        )
        return [f"-fprofile-use={profile}"]


def train(project: Path, variant_folder: Path, work: Path) -> None:
    """Run the recording build."""
    site = work / "training"
    shutil.copytree(project / "pawnstar", site / "pawnstar")
    shutil.copytree(variant_folder, site / "pawnstar" / "compiled" / variant_folder.name)
    shutil.copytree(project / "nnue", site / "nnue")
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PAWNSTAR_")
    }
    environment.pop("PYTHONSAFEPATH", None)  # it would hide the working directory's package
    environment["LLVM_PROFILE_FILE"] = str(work / "search.profraw")
    subprocess.run(
        [sys.executable, "-m", "pawnstar"],
        input=TRAINING.encode(),
        stdout=subprocess.DEVNULL,
        cwd=site,
        env=environment,
        check=True,
    )
