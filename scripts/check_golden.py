"""Build the engine both ways, and check that each searches exactly as the original does.

This is `tox -e bench`. Every info line, PV and counter of the bench must match the files in
tests/reference, and perft must give the known count.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from transcripts import first_difference, normalised

PROJECT: Final = Path(__file__).absolute().parent.parent
REFERENCE: Final = PROJECT / "tests" / "reference"
BENCHES: Final = {
    "interpreted": (("parity", 4), ("shipped", 4)),
    "compiled": (("parity", 4), ("parity", 10), ("shipped", 4), ("shipped", 10)),
}
PERFTS: Final = {"interpreted": (4, 197_281), "compiled": (6, 119_060_324)}
# The original's best move and nodes in each position at depth 13, with its v12 net.
V12: Final = """
    d6d1 13940    d4d5 197215   f8g8 1044645  e5e6 628220   c3d5 414541   g5g6 157589
    f3g3 757585   f4f5 130854   f1d3 755288   c6e5 690401   f2f4 781362   d7f5 335826
    b2b4 347687   d1d2 264484   g4g7 183351   d2e4 185995"""


class CheckError(Exception):
    """The check could not be run at all."""


@dataclass(frozen=True)
class Row:
    build: str
    check: str
    nodes: int
    speed: int
    difference: str | None


class Install:
    """One build, run in an empty folder so that it cannot find the checkout's source or net."""

    def __init__(self, build: str, folder: Path) -> None:
        self.build, self.folder = build, folder
        self.environment = {
            name: value for name, value in os.environ.items() if not name.startswith("PAWNSTAR_")
        }
        folder.mkdir()

    def install(self) -> None:
        site = str(self.folder / "site")
        pip = ["pip", "install", "--quiet", "--no-deps", "--no-cache-dir", "--target", site]
        self.python(*pip, str(PROJECT), PAWNSTAR_BUILD=self.build)
        self.environment["PYTHONPATH"] = site

    def python(self, *arguments: str, **variables: str) -> str:
        done = subprocess.run(
            [sys.executable, "-m", *arguments],
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            raise CheckError(f"{self.build}: {' '.join(arguments[:3])} failed:\n{done.stderr}")
        return done.stdout

    def check(self, v12: Path | None) -> list[Row]:
        version = self.python("pawnstar", "--version")
        if ("compiled: yes" in version) != (self.build == "compiled"):
            raise CheckError(f"the {self.build} build is not what it should be:\n{version}")
        rows = [self.golden_bench(net, depth) for net, depth in BENCHES[self.build]]
        if v12 is not None and self.build == "compiled":
            rows.append(self.v12_bench(v12))
        return [*rows, self.perft()]

    def bench(self, net: str, depth: int) -> tuple[str, int, int]:
        output = self.python(
            "pawnstar", "bench", str(depth), PAWNSTAR_EVALFILE=net, PAWNSTAR_BENCH_DEBUG="1"
        )
        nodes, _, speed, _ = output.splitlines()[-1].split()
        return output, int(nodes), int(speed)

    def golden_bench(self, net: str, depth: int) -> Row:
        output, nodes, speed = self.bench("parity" if net == "parity" else "", depth)
        expected = (REFERENCE / f"bench-{net}-depth{depth}.txt").read_text("utf-8").splitlines()
        difference = first_difference(expected, normalised(output))
        return Row(self.build, f"bench {depth}, {net} net", nodes, speed, difference)

    def v12_bench(self, net: Path) -> Row:
        output, nodes, speed = self.bench(str(net), 13)
        found = [" ".join(pair) for pair in re.findall(r"bm=(\w+) nodes=(\d+)", output)]
        difference = first_difference(re.findall(r"\w+ \d+", V12), found)
        return Row(self.build, "bench 13, v12 net", nodes, speed, difference)

    def perft(self) -> Row:
        depth, expected = PERFTS[self.build]
        started = time.perf_counter()
        nodes = int(self.python("pawnstar", "perft", str(depth)).split()[-1])
        speed = int(nodes / (time.perf_counter() - started))
        difference = first_difference([str(expected)], [str(nodes)])
        return Row(self.build, f"perft {depth}", nodes, speed, difference)


def check_builds(work: Path, v12: Path | None, installed: bool) -> list[Row]:
    def check(build: str) -> list[Row]:
        install = Install(build, work / build)
        if not installed:
            print(f"building the {build} engine", flush=True)
            install.install()
        return install.check(v12)

    # The interpreted engine does its searching while the other is still being compiled.
    with ThreadPoolExecutor() as pool:
        results = pool.map(check, ["compiled"] if installed else BENCHES)
        return [row for rows in results for row in rows]


def record_shipped(install: Install) -> None:
    """Only our own net's transcripts are ours to write. The rest are the original's."""
    from pawnstar.system.files import replace_file  # checking runs with no pawnstar installed

    for net, depth in BENCHES["compiled"]:
        if net == "shipped":
            output, nodes, _ = install.bench(str(PROJECT / "nnue" / "pawnstar.bin"), depth)
            path = REFERENCE / f"bench-shipped-depth{depth}.txt"
            replace_file(path, "".join(f"{line}\n" for line in normalised(output)).encode())
            print(f"wrote {path.name}: {nodes:,} nodes")


def report(rows: list[Row]) -> bool:
    for row in rows:
        if row.difference:
            print(f"\n{row.build}, {row.check}: {row.difference}")
    print(f"\n{'build':13}{'check':24}{'nodes':>12}{'nodes/s':>13}  match")
    for row in rows:
        match = "NO" if row.difference else "yes"
        print(f"{row.build:13}{row.check:24}{row.nodes:12,}{row.speed:13,}  {match}")
    return not any(row.difference for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--v12", type=Path, metavar="NET", help="also check the original's v12 net")
    parser.add_argument(
        "--installed", action="store_true", help="check the installed wheel instead"
    )
    parser.add_argument(
        "--record-shipped",
        action="store_true",
        help="check nothing; write the transcripts of nnue/pawnstar.bin with the installed engine",
    )
    arguments = parser.parse_args()
    v12 = arguments.v12 and arguments.v12.absolute()
    if v12 and not v12.is_file():
        parser.error(f"there is no file {v12}")

    with tempfile.TemporaryDirectory(prefix="pawnstar-golden-") as work:
        try:
            if arguments.record_shipped:
                record_shipped(Install("compiled", Path(work, "recording")))
            elif not report(check_builds(Path(work), v12, arguments.installed)):
                sys.exit(1)
        except CheckError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
