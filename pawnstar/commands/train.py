"""Train a net, and write it to FOLDER/net.bin, which the UCI option EvalFile loads.

With no --data, the engine plays quick games, and the shipped net or a --teacher
labels their positions. The same command, or just the folder, resumes a run. The
exit status is 0 on success, 2 when it could not be run as asked, and 130 when it
was interrupted.

examples:
  pawnstar train first
  pawnstar train mine --data positions.txt --width 256 --samples 50,000,000
  pawnstar train big --teacher stockfish --shards 300 --width 384 --samples 2,000,000,000
"""

import argparse
import math
import os
from collections.abc import Callable
from pathlib import Path

from pawnstar.lab.exit_status import exit_status
from pawnstar.nnue.modern.architecture import MAX_WIDTH, WIDTH_STEP
from pawnstar.system.flags import whole_number
from pawnstar.system.text import quoted
from pawnstar.terminal.console import Terminal, leave_tidily_when_killed
from pawnstar.terminal.progress import Progress


def fraction(least: float, most: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not least <= value <= most:
            raise argparse.ArgumentTypeError(
                f"needs from {least:g} to {most:g}, not {quoted(text)}"
            )
        return value

    return read


def multiple(step: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if (number := whole_number(step, most)(text)) % step:
            raise argparse.ArgumentTypeError(f"needs a multiple of {step}, not {number}")
        return number

    return read


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where the run keeps its files")
    add = parser.add_argument_group("the data").add_argument
    add(
        "--data",
        type=Path,
        action="extend",
        nargs="+",
        default=[],
        metavar="FILE",
        help="lines of FEN | score | result, PGN with evaluations, or another run's folder",
    )
    add(
        "--wdl",
        type=fraction(0, 1),
        metavar="SHARE",
        help="of each label in --data that is the game's result (default: 0.2)",
    )
    add(
        "--teacher",
        metavar="PROGRAM",
        help="Stockfish 15.1, 17 or 17.1, whose net gives the labels",
    )
    add("--shards", type=whole_number(2, 99_999), metavar="N", help="to make (default: 8)")
    add("--games", type=whole_number(4, 10_000), metavar="N", help="in each shard (default: 1,000)")
    add("--data-only", action="store_true", help="stop when the shards are made")
    add = parser.add_argument_group("the training").add_argument
    add(
        "--width",
        type=multiple(WIDTH_STEP, MAX_WIDTH),
        metavar="N",
        help=f"a multiple of {WIDTH_STEP}, up to {MAX_WIDTH:,} (default: 128)",
    )
    add(
        "--samples",
        type=whole_number(1, 10**12),
        metavar="N",
        help="positions to learn from, repeats included (default: 30,000,000)",
    )
    add(
        "--batch",
        type=multiple(128, 65_536),
        metavar="N",
        help="samples a step (default: up to 16,384)",
    )
    add("--rate", type=fraction(1e-6, 0.1), help="the highest learning rate (default: 0.003)")
    add("--shape", choices=("modern", "original"), help="which kind of net (default: modern)")
    add("--start-from", type=Path, metavar="NET", help="train this net further")
    add(
        "--seed",
        type=whole_number(0, 2**32 - 1),
        metavar="N",
        help="decides all chances (default: 1)",
    )
    add(
        "--cores",
        type=whole_number(1, 64),
        default=min(os.cpu_count() or 1, 8),
        metavar="N",
        help="they do not change the result (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    leave_tidily_when_killed()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its products are too small to share out
    progress = Progress(Terminal(stderr=True))

    def train() -> None:
        try:
            from pawnstar.lab.train import run as training  # Numba is slow to import

            training.run(arguments, progress)
        except ModuleNotFoundError as error:
            raise ValueError(
                f"training needs {error.name}, which comes with the extra called train: "
                "in a checkout, pip install '.[train]'"
            ) from None
        finally:
            progress.clear()

    return exit_status(train)
