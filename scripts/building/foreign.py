"""Another platform's Python, with our dependencies in it, fetched to build for and to run here."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Final

PROJECT: Final = Path(__file__).absolute().parents[2]

# Each program's name or file's path, and what to install to get it.
Needs = dict[str | Path, str]
MICROMAMBA: Final[Needs] = {"micromamba": "micromamba, which fetches Python from conda-forge"}


def require(needs: Needs) -> None:
    missing = [
        remedy
        for need, remedy in needs.items()
        if not (need.exists() if isinstance(need, Path) else shutil.which(need))
    ]
    if missing:
        sys.exit("\n  ".join(["This needs more than is installed:", *missing]))


def run(*command: str | Path) -> None:
    """Quietly, unless it fails."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout.decode(errors='replace')}")


def fetch_python(platform: str, version: str, work: Path) -> Path:
    """`platform` is as conda names it. Gives the folder that holds that Python."""
    places = ["--root-prefix", str(work / "conda"), "--prefix", str(work / "python")]
    choice = ["--platform", platform, "--channel", "conda-forge", "--override-channels"]
    run("micromamba", "create", "--yes", *places, *choice, f"python={version}")
    return work / "python"


def dependencies() -> list[str]:
    settings = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
    return list(settings["project"]["dependencies"])


def install(wanted: Sequence[str], platforms: Sequence[str], version: str, site: Path) -> None:
    """`platforms` are as wheels name them."""
    pip = [sys.executable, "-m", "pip"]
    with tempfile.TemporaryDirectory() as wheels:
        # pip takes only wheels for another platform, and python-chess may be published without one.
        chess = [name for name in dependencies() if name.startswith("chess")]
        run(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, *chess)
        options = ["--only-binary=:all:", "--find-links", wheels, "--python-version", version]
        options += [f"--platform={platform}" for platform in platforms]
        run(*pip, "install", "--no-compile", "--target", site, *options, *wanted)
