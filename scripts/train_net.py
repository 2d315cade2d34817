"""Make data, train a net on it, and check the result. See nnue/README.md.

The exit status is 0 on success, 1 when `check` finds a fault, 2 when a command could not be run as
asked, and 130 when it was interrupted. `data` and `train` resume when they are run again.
"""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from pawnstar.system.text import printable, quoted
from training.folder import Folder
from training.stockfish import MOST_POSITIONS, find_stockfish


def whole(least: int, most: int, multiple: int = 1) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            number = int(text.replace(",", ""))
        except ValueError:
            number = least - 1
        if not least <= number <= most or number % multiple:
            kind = "a whole number" if multiple == 1 else f"a multiple of {multiple}"
            raise argparse.ArgumentTypeError(
                f"{quoted(text)} is not {kind} from {least:,} to {most:,}"
            )
        return number

    return parse


def rate(text: str) -> float:
    if not 0 < float(text) <= 0.1:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not above 0 and at most 0.1")
    return float(text)


def part(text: str) -> tuple[int, int]:
    which, _, parts = text.partition("/")
    if not (which.isdecimal() and parts.isdecimal() and 1 <= int(which) <= int(parts)):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not like 1/2 or 2/2")
    return int(which), int(parts)


def parse_arguments(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Train a net for pawnstar. See nnue/README.md.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name,
            help=purpose,
            description=purpose,
            formatter_class=argparse.ArgumentDefaultsHelpFormatter,
        )
        added.add_argument("folder", type=Path, help="where the run keeps its files")
        return added

    data = command("data", "play Stockfish games and label positions around them")
    data.add_argument("--shards", type=whole(2, 99_999), default=300, help="how many to have")
    data.add_argument("--games", type=whole(4, MOST_POSITIONS), default=128, help="in each shard")
    data.add_argument(
        "--part",
        type=part,
        default="1/1",
        help="K/N makes the Kth of each N shards, to use N cores",
    )
    train = command("train", "train a net, from random weights or from an earlier net")
    train.add_argument(
        "--samples", type=whole(1, 10**12), default=500_000_000, help="positions to learn from"
    )
    train.add_argument("--batch", type=whole(128, 65_536, 128), default=16_384, help="per step")
    train.add_argument("--rate", type=rate, default=0.0025, help="the highest learning rate")
    train.add_argument("--start-from", type=Path, help="a net of this trainer's, to train further")
    train.add_argument("--cores", type=whole(1, 16), default=1, help="to train on")
    check = command("check", "compare the trainer with the engine, and the teacher with Stockfish")
    for each in (data, train):
        each.add_argument("--seed", type=whole(0, 2**32 - 1), default=1, help="decides all chances")
    for each in (data, check):
        each.add_argument("--stockfish", default="stockfish", help="Stockfish 15.1's program")
    return parser.parse_args(arguments)


def run(options: argparse.Namespace) -> int:
    # Imported here so that --help is quick, and a missing Numba gets a message.
    from training.making import make_data
    from training.schedule import train

    folder = Folder(options.folder)
    if options.command == "train":
        train(
            folder,
            options.start_from,
            cores=options.cores,
            samples=options.samples,
            batch=options.batch,
            rate=options.rate,
            seed=options.seed,
        )
        return 0
    program = find_stockfish(options.stockfish)
    if program is None:
        raise ValueError(f"cannot find {options.stockfish}; name Stockfish 15.1 with --stockfish")
    if options.command == "check":
        from training.checking import check

        return 0 if check(folder, program) else 1
    which, parts = options.part
    shards = range(which - 1, options.shards, parts)
    make_data(folder, program, shards, games=options.games, seed=options.seed)
    return 0


def main(arguments: list[str] | None = None) -> int:
    options = parse_arguments(arguments)
    try:
        return run(options)
    except ModuleNotFoundError as error:
        problem = f"{error.name} is missing; install the trainer's needs: pip install '.[train]'"
    except (ValueError, OSError) as error:
        problem = str(error)
    except KeyboardInterrupt:
        return 130
    print(f"train_net.py: {printable(problem)}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main())
