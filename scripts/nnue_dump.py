"""Evaluate FENs with a net. For each, print the FEN, the fast score and the exact one.

The scores are for the side to move, and tabs part the columns. The exact score is the one that a
trainer should agree with.
"""

import argparse
import io
import signal
import sys
from pathlib import Path

from pawnstar.evaluation.original_net import OriginalNetEvaluator
from pawnstar.nnue.original.weights import Weights
from pawnstar.notation.fen import format_fen, parse_fen
from pawnstar.system.decoding import decode_lines, read_lines
from pawnstar.system.text import printable
from pawnstar.thinking.assets import Nets


def complain(message: str) -> None:
    print(printable(f"nnue_dump: {message}"), file=sys.stderr)


def dump(net: str | None, fens: Path | None) -> bool:
    """Whether every line was a position."""
    nets = Nets(complain)
    nets.choose(net)
    weights = nets.of("modern" if net else "original")
    if not isinstance(weights, Weights):
        raise ValueError(f"{net} is not of the original's shape")
    evaluator = OriginalNetEvaluator(weights)
    if fens is None:
        lines = decode_lines(io.BufferedReader(io.FileIO(0, closefd=False)), "standard input")
    else:
        lines = read_lines(fens)
    all_read = True
    for number, line in enumerate(lines, start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            board, move_number = parse_fen(line, chess960=True)
        except ValueError as error:
            complain(f"line {number}: {error}")
            all_read = False
        else:
            scores = evaluator.score(board), evaluator.exact_score(board)
            print(format_fen(board, move_number), *scores, sep="\t")
    return all_read


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fens", nargs="?", type=Path, help="a FEN or EPD file (default: the input)")
    parser.add_argument("--net", help='a net file, or "parity" (default: the original\'s)')
    arguments = parser.parse_args()
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # end quietly under `| head`
    try:
        sys.exit(0 if dump(arguments.net, arguments.fens) else 1)
    except ValueError as error:
        complain(str(error))
        sys.exit(1)


if __name__ == "__main__":
    main()
