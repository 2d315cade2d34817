"""Build the engine both ways, and check that each search visits exactly the nodes on record.

This is `tox -e bench`. Every info line, PV and counter of each bench must match its file in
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
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final, Literal

from transcripts import first_difference, normalised

PROJECT: Final = Path(__file__).absolute().parent.parent
REFERENCE: Final = PROJECT / "tests" / "reference"


@dataclass(frozen=True)
class Bench:
    search: Literal["original", "modern"]
    net: str
    depth: int

    def transcript(self) -> Path:
        prefix = "bench" if self.search == "original" else f"bench-{self.search}"
        return REFERENCE / f"{prefix}-{self.net}-depth{self.depth}.txt"

    def is_ours(self) -> bool:
        """The others were printed by the C++, and are never written again."""
        return self.search == "modern" or self.net == "shipped"


NETS: Final = ("parity", "shipped")
SHALLOW: Final = [Bench("original", net, 4) for net in NETS] + [
    Bench("modern", net, 7) for net in NETS
]
DEEP: Final = [*(Bench("original", net, 10) for net in NETS), Bench("modern", "shipped", 13)]
BENCHES: Final = {"interpreted": SHALLOW, "compiled": SHALLOW + DEEP}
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
        self.interpreter = [sys.executable]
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
            [*self.interpreter, "-m", *arguments],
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
        rows = [self.golden_bench(bench) for bench in BENCHES[self.build]]
        if v12 is not None and self.build == "compiled":
            rows.append(self.v12_bench(v12))
        return [*rows, self.perft()]

    def run(self, bench: Bench) -> tuple[str, int, int]:
        output = self.python(
            *("pawnstar", "bench", str(bench.depth), "--search", bench.search),
            PAWNSTAR_EVALFILE="" if bench.net == "shipped" else bench.net,
            PAWNSTAR_BENCH_DEBUG="1",
        )
        nodes, _, speed, _ = output.splitlines()[-1].split()
        return output, int(nodes), int(speed)

    def golden_bench(self, bench: Bench) -> Row:
        output, nodes, speed = self.run(bench)
        expected = bench.transcript().read_text("utf-8").splitlines()
        difference = first_difference(expected, normalised(output))
        name = f"{bench.search} {bench.depth}, {bench.net} net"
        return Row(self.build, name, nodes, speed, difference)

    def v12_bench(self, net: Path) -> Row:
        output, nodes, speed = self.run(Bench("original", str(net), 13))
        found = [" ".join(pair) for pair in re.findall(r"bm=(\w+) nodes=(\d+)", output)]
        difference = first_difference(re.findall(r"\w+ \d+", V12), found)
        return Row(self.build, "original 13, v12 net", nodes, speed, difference)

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


def record(install: Install, installed: bool) -> None:
    sys.path.append(str(PROJECT))  # tox runs this with no pawnstar installed
    from pawnstar.system.files import OutputFile
    from pawnstar.thinking.assets import SHIPPED_NETS

    if not installed:
        print("building the compiled engine", flush=True)
        install.install()
    for bench in filter(Bench.is_ours, BENCHES["compiled"]):
        net = bench.net.replace("shipped", str(PROJECT / SHIPPED_NETS[bench.search]))
        output, nodes, _ = install.run(replace(bench, net=net))
        text = "".join(f"{line}\n" for line in normalised(output))
        OutputFile(bench.transcript(), lambda path: True).write(text.encode())
        print(f"wrote {bench.transcript().name}: {nodes:,} nodes")


def report(rows: list[Row]) -> bool:
    for row in rows:
        if row.difference:
            print(f"\n{row.build}, {row.check}: {row.difference}")
    print(f"\n{'build':13}{'check':26}{'nodes':>12}{'nodes/s':>13}  match")
    for row in rows:
        match = "NO" if row.difference else "yes"
        print(f"{row.build:13}{row.check:26}{row.nodes:12,}{row.speed:13,}  {match}")
    return not any(row.difference for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--v12", type=Path, metavar="NET", help="also check the original's v12 net")
    parser.add_argument(
        "--installed", action="store_true", help="use the installed wheel, and build nothing"
    )
    parser.add_argument(
        "--record",
        action="store_true",
        help="check nothing; write the transcripts of the modern search and of the shipped net",
    )
    parser.add_argument("--record-shipped", action="store_true", help="--record --installed")
    arguments = parser.parse_args()
    v12 = arguments.v12 and arguments.v12.absolute()
    if v12 and not v12.is_file():
        parser.error(f"there is no file {v12}")

    with tempfile.TemporaryDirectory(prefix="pawnstar-golden-") as work:
        try:
            if arguments.record or arguments.record_shipped:
                installed = arguments.installed or arguments.record_shipped
                record(Install("compiled", Path(work, "recording")), installed)
            elif not report(check_builds(Path(work), v12, arguments.installed)):
                sys.exit(1)
        except CheckError as error:
            sys.exit(str(error))


if __name__ == "__main__":
    main()
