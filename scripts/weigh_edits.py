"""What each of the build's edits is worth: build the engine without it, and compare.

It needs Linux, and takes about a minute for each edit. CC chooses the compiler.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final

from building.toolchain import host_toolchain
from building.translate import translate
from building.tuning import EDITS
from building.variants import build_variants, host_variants

PROJECT: Final = Path(__file__).absolute().parent.parent
NAMES: Final = ("constants", "enums", *EDITS)
BENCHES: Final = """\
setoption name Threads value {threads}
setoption name Search value original
bench 10
setoption name Search value modern
bench 14
"""
ROUNDS: Final = 3


def build(work: Path, without: list[str]) -> Path:
    code = translate(PROJECT / "pawnstar", work, without=without)
    variants = host_variants(portable=True)[:1]
    compiled = build_variants(PROJECT, code, host_toolchain(), variants, work)
    shutil.copytree(compiled, work / "site" / "pawnstar" / "compiled")
    for name in ("pawnstar", "nnue"):
        shutil.copytree(PROJECT / name, work / "site" / name, dirs_exist_ok=True)
    return work / "site"


def seconds_per_node(site: Path, threads: int) -> float:
    """Of the processor's time, the workers' and that of starting up included."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as typed:
        typed.write(BENCHES.format(threads=threads))
        typed.seek(0)
        command = [sys.executable, "-m", "pawnstar"]
        with subprocess.Popen(command, stdin=typed, stdout=subprocess.PIPE, cwd=site) as engine:
            assert engine.stdout is not None
            output = engine.stdout.read().decode()
            _, status, usage = os.wait4(engine.pid, 0)
    totals = re.findall(r"(?m)^(\d+) nodes \d+ nps$", output)
    if status or len(totals) != 2:
        sys.exit(f"the benches failed in the build called {site.parent.name}:\n{output}")
    return usage.ru_utime / sum(map(int, totals))


def slowing(site: Path, whole: Path, threads: int) -> float:
    """They run at once, taking turns on one core, so that a busy machine slows both alike."""
    with ThreadPoolExecutor(2) as pool:
        without, with_all = pool.map(seconds_per_node, (site, whole), (threads, threads))
    return without / with_all


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edits", nargs="*", metavar="EDIT", help=f"of {', '.join(NAMES)}")
    names = parser.parse_args().edits or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"no edit is called {unknown.pop()}")
    if sys.platform != "linux":
        parser.error("this needs Linux")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory(prefix="pawnstar-edits-") as work:
        whole = build(Path(work, "whole"), [])
        print(f"{'without':18}{'time':>6}   lowest, highest")
        # The first row is the whole build against itself, which shows the noise.
        for name in ("nothing", *names):
            site = whole if name == "nothing" else build(Path(work, name), [name])
            threads = 2 if name == "shared-words" else 1
            ratios = [slowing(site, whole, threads) for _ in range(ROUNDS)]
            middle, lowest, highest = statistics.median(ratios), min(ratios), max(ratios)
            print(f"{name:18}{middle:6.3f}   {lowest:.3f}, {highest:.3f}", flush=True)


if __name__ == "__main__":
    main()
