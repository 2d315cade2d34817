"""Check the engine's mate scores against problems whose shortest mate is known. See docs/uci.md.

Every mate that it reports must have a whole line, and be no shorter than the best known. Each one
that it finds is then played out against a second copy, and the count must fall at every move. The
exit status is 0 if all that holds, 1 if not, and 2 if the check could not be made.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chess
import chess.engine
from chess.engine import SimpleEngine

from pawnstar.interop.epd import parse_epd, problem_lines
from pawnstar.lab.match.arguments import engine_command
from pawnstar.lab.match.settings import MatchError
from pawnstar.system.decoding import read_lines
from pawnstar.system.flags import whole_number
from pawnstar.system.text import printable

TALLIES = ("mates found", "as short as the best known", "mate reports", "moves played out")
FAULTS = ("too short", "broken lines", "counts that did not fall")


def is_whole(board: chess.Board, mate: int, line: list[chess.Move]) -> bool:
    """Whether the line takes just so many moves to mate, with no draw to claim on the way."""
    board = board.copy()
    for move in line:
        if board.halfmove_clock >= 100 or board.is_repetition(3):
            return False
        board.push(move)
    return board.is_checkmate() and len(line) == (2 * mate - 1 if mate > 0 else -2 * mate)


def is_too_good(mate: int, best: int) -> bool:
    return mate * best < 0 or abs(mate) < abs(best)


class Checker:
    def __init__(self, solver: SimpleEngine, defender: SimpleEngine, nodes: int) -> None:
        self.solver, self.defender = solver, defender
        self.limit = chess.engine.Limit(nodes=nodes)
        self.counts: Counter[str] = Counter()

    def fault(self, kind: str, board: chess.Board, detail: str) -> None:
        self.counts[kind] += 1
        print(f"{kind}: {board.root().fen()} moves", *board.move_stack, f"({detail})", flush=True)

    def search(self, engine: SimpleEngine, board: chess.Board, best: int = 0) -> int | None:
        """Play the engine's move on the board, and return the mate that it last reported."""
        mate = None
        with engine.analysis(board, self.limit, game=board.root().fen()) as analysis:
            for info in analysis:
                if "score" not in info or (mate := info["score"].relative.mate()) is None:
                    continue
                self.counts["mate reports"] += 1
                if not is_whole(board, mate, info.get("pv", [])):
                    self.fault("broken lines", board, f"mate {mate}")
                if is_too_good(mate, best):
                    self.fault("too short", board, f"mate {mate}, where the best is {best}")
            move = analysis.wait().move
        if move is None:
            raise chess.engine.EngineError(f"the engine gave no move for {board.fen()}")
        board.push(move)
        return mate

    def check(self, board: chess.Board, best: int) -> None:
        mate = self.search(self.solver, board, best)
        self.counts["mates found"] += mate is not None
        self.counts["as short as the best known"] += mate == best
        while mate is not None and mate > 1 and not board.is_game_over():
            self.search(self.defender, board)
            if board.is_game_over():
                self.fault("counts that did not fall", board, "the game is over")
                return
            before, mate = mate, self.search(self.solver, board)
            self.counts["moves played out"] += 1
            if mate is None or not 0 < mate < before:
                self.fault("counts that did not fall", board, f"from {before} to {mate}")
                return


def shuffled_problems(path: Path, longest: int, seed: int) -> Iterator[tuple[chess.Board, int]]:
    lines = list(problem_lines(read_lines(path)))
    random.Random(seed).shuffle(lines)
    for number, line in lines:
        try:
            problem = parse_epd(line)
            if not problem.mate:
                raise ValueError("it gives no mate, as `bm #3;` or `dm 3;` would")
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
        if abs(problem.mate) <= longest:
            position = problem.position
            yield chess.Board(position.fen(), chess960=position.chess960), problem.mate


def check(given: argparse.Namespace) -> int:
    sample = islice(shuffled_problems(given.problems, given.longest, given.seed), given.count)
    if not (problems := list(sample)):
        raise ValueError(f"{given.problems} holds no mate in {given.longest} or fewer")
    command = engine_command(given.engine)
    with (
        SimpleEngine.popen_uci(command, timeout=60) as solver,
        SimpleEngine.popen_uci(command, timeout=60) as defender,
    ):
        checker = Checker(solver, defender, given.nodes)
        for board, best in problems:
            checker.check(board, best)
    print(f"problems: {len(problems):,}")
    for name in (*TALLIES, *FAULTS):
        print(f"{name}: {checker.counts[name]:,}")
    return int(any(checker.counts[name] for name in FAULTS))


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add, number, default = parser.add_argument, whole_number(1, 10**12), "(default: %(default)s)"
    add("problems", type=Path, help="an EPD file with `bm #N;` or `dm N;` on each line")
    add("--engine", default="pawnstar", metavar="COMMAND", help=default)
    add("--count", type=number, default=300, help=f"problems in the sample {default}")
    add("--longest", type=number, default=8, help=f"mate to include, in moves {default}")
    add("--nodes", type=number, default=100_000, help=f"for each move {default}")
    add("--seed", type=int, default=1, help=default)
    try:
        return check(parser.parse_args(arguments))
    except (ValueError, OSError, MatchError, chess.engine.EngineError) as error:
        problem = str(error) or "the engine did not answer"
        print(f"check_mates.py: {printable(problem)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
