"""What each of the build's edits is worth: build the engine without it, and compare.

Instructions are counted by valgrind, which does not mind a busy machine but cannot see a wait for
memory, as the time can. Each edit takes a minute or two.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Final

from building.toolchain import host_toolchain
from building.translate import translate
from building.tuning import EDITS
from building.variants import build_variants, host_variants

PROJECT: Final = Path(__file__).absolute().parent.parent
NAMES: Final = ("enums", *EDITS)
SEARCHES: Final = "setoption name Threads value {}\nbench {}\nsetoption name Search value modern\n"
ROUNDS: Final = 5


def build(work: Path, without: list[str]) -> Path:
    code = translate(PROJECT / "pawnstar", work, without=without)
    variants = host_variants(portable=True)[:1]  # valgrind has no AVX-512
    compiled = build_variants(PROJECT, code, host_toolchain(), variants, work)
    shutil.copytree(compiled, work / "site" / "pawnstar" / "compiled")
    for name in ("pawnstar", "nnue"):
        shutil.copytree(PROJECT / name, work / "site" / name, dirs_exist_ok=True)
    return work / "site"


def bench(site: Path, depth: int, threads: int, *wrapper: str) -> str:
    """What both searches' benches print."""
    return subprocess.run(
        [*wrapper, sys.executable, "-m", "pawnstar"],
        input=f"{SEARCHES.format(threads, depth)}bench {depth}\n",
        cwd=site,
        env=os.environ | {"PYTHONHASHSEED": "0"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=True,
    ).stdout


def instructions(site: Path) -> int:
    """Without those of starting up."""
    valgrind = ("valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts")
    outputs = [bench(site, depth, 1, *valgrind) for depth in (9, 1)]
    deep, shallow = (re.findall(r"I +refs: +([\d,]+)", each)[0] for each in outputs)
    return int(deep.replace(",", "")) - int(shallow.replace(",", ""))


def seconds_per_node(site: Path, threads: int) -> float:
    speeds = re.findall(r"(?m)^\d+ nodes (\d+) nps$", bench(site, 10, threads))
    return statistics.mean(1 / int(speed) for speed in speeds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edits", nargs="*", metavar="EDIT", help=f"of {', '.join(NAMES)}")
    names = parser.parse_args().edits or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"no edit is called {unknown.pop()}")
    if not shutil.which("valgrind"):
        parser.error("this needs valgrind")
    with tempfile.TemporaryDirectory(prefix="pawnstar-edits-") as work:
        whole = build(Path(work, "whole"), [])
        needed = instructions(whole)
        print(f"{'without':18}{'instructions':>14}{'time':>8}   lowest, highest")
        for name in names:
            site, threads = build(Path(work, name), [name]), 2 if name == "shared-words" else 1
            times = [
                seconds_per_node(site, threads) / seconds_per_node(whole, threads)
                for _ in range(ROUNDS)
            ]
            print(
                f"{name:18}{instructions(site) / needed:14.3f}{statistics.median(times):8.2f}"
                f"   {min(times):.2f}, {max(times):.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
