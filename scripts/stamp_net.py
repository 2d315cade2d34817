"""Give a raw net, as the `bullet` trainer writes it, the PSN1 header that the engine needs."""

import argparse
import sys
from pathlib import Path

from pawnstar.nnue.files import MAX_FILE_SIZE
from pawnstar.nnue.original.formats import parse_raw, psn1_bytes
from pawnstar.system.files import OutputFile, read_bytes
from pawnstar.system.text import printable


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raw", type=Path, help="the net with no header")
    parser.add_argument("output", type=Path, help="where to write the PSN1 net")
    parser.add_argument("--force", action="store_true", help="replace the output if it exists")
    arguments = parser.parse_args()
    try:
        weights = parse_raw(read_bytes(arguments.raw, MAX_FILE_SIZE))
        if arguments.output.exists() and not arguments.force:
            raise ValueError(f"{arguments.output} exists; --force replaces it")
        OutputFile(arguments.output, lambda path: arguments.force).write(psn1_bytes(weights))
    except ValueError as error:
        sys.exit(printable(f"stamp_net: {error}"))
    print(printable(f"wrote {arguments.output}, with {weights.king_buckets} king bucket(s)"))


if __name__ == "__main__":
    main()
