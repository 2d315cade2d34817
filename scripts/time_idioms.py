"""Compile idioms.py with mypyc alone, and print how much slower each pair's slow half is.

This makes the table of docs/mypyc.md. It needs mypy, setuptools and gcc or clang.
"""

import argparse
import os
import runpy
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Final

SOURCE: Final = Path(__file__).with_name("idioms.py")
STEPS: Final = 200_001
ROUNDS: Final = 9


def nanoseconds(loop: Callable[[int], int]) -> float:
    started = time.perf_counter_ns()
    loop(STEPS)
    return (time.perf_counter_ns() - started) / STEPS


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    names = [name[5:] for name in runpy.run_path(str(SOURCE)) if name.startswith("slow_")]
    with tempfile.TemporaryDirectory(prefix="pawnstar-idioms-") as work:
        shutil.copy(SOURCE, work)
        environment = os.environ | {"CFLAGS": "-march=native"}
        command = [sys.executable, "-m", "mypyc", SOURCE.name]
        done = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"time_idioms.py: mypyc failed:\n{done.stdout}{done.stderr}")
        sys.path.insert(0, work)
        compiled = import_module(SOURCE.stem)
    print(f"{'pair':10}{'slow, ns':>10}{'quick, ns':>11}{'times':>8}")
    for name in names:
        slow, quick = getattr(compiled, f"slow_{name}"), getattr(compiled, f"quick_{name}")
        if slow(STEPS) != quick(STEPS):
            sys.exit(f"time_idioms.py: the two {name} loops disagree")
        rounds = [(nanoseconds(slow), nanoseconds(quick)) for _ in range(ROUNDS)]
        first, second = (statistics.median(column) for column in zip(*rounds, strict=True))
        print(f"{name:10}{first:10.2f}{second:11.2f}{first / second:8.1f}")


if __name__ == "__main__":
    main()
