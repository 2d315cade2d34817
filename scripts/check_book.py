"""Check an opening book: every move for legality, and against an engine. See docs/book.md.

Each distinct position is searched once, from an empty hash table, so a score does not depend on
the order of the lines. A move's loss is the score before it less the score after it. The exit
status is 0 for a sound book, 1 if anything was flagged, and 2 if the check could not be made.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine

from pawnstar.lab.match.arguments import engine_command
from pawnstar.lab.match.book_lines import SHIPPED_BOOK, BookLine, read_book_lines
from pawnstar.lab.match.settings import MatchError
from pawnstar.system.flags import whole_number
from pawnstar.system.text import printable, quoted

MATE_SCORE = 100_000


@dataclass(frozen=True)
class Step:
    before: str  # positions are EPD, which leaves out the move counters
    move: str
    after: str
    mover: chess.Color
    dubious: bool
    label: str  # as a player would write it


@dataclass(frozen=True)
class Analysis:
    best_move: str
    score: int  # for the side to move


Walks = dict[BookLine, list[Step]]
Finding = tuple[BookLine, str]


def walk(line: BookLine) -> list[Step]:
    """Play a line out, or raise `ValueError` at its first illegal move."""
    board = chess.Board()
    before = board.epd()
    steps: list[Step] = []
    for written in line.moves:
        try:
            move = board.parse_uci(written.removesuffix("?"))
        except ValueError:
            move = chess.Move.null()
        if not move:
            raise ValueError(f"ply {len(steps) + 1}, {quoted(written)}, is not a legal move")
        mover = board.turn
        label = f"{board.fullmove_number}{'.' if mover == chess.WHITE else '...'}"
        label += board.san_and_push(move)
        after = board.epd()
        steps.append(Step(before, move.uci(), after, mover, written.endswith("?"), label))
        before = after
    return steps


def check_form(lines: Sequence[BookLine]) -> tuple[Walks, list[Finding]]:
    """Walk the legal lines, and find the illegal, the repeated and the inconsistently marked."""
    walks: Walks = {}
    findings: list[Finding] = []
    first_seen: dict[tuple[str, ...], int] = {}
    for line in lines:
        try:
            walks[line] = walk(line)
        except ValueError as error:
            findings.append((line, str(error)))
        if first_seen.setdefault(line.moves, line.number) != line.number:
            findings.append((line, f"repeats line {first_seen[line.moves]}"))
    marked = {
        (step.before, step.move): line.number
        for line, steps in walks.items()
        for step in steps
        if step.dubious
    }
    for line, steps in walks.items():
        for step in steps:
            if not step.dubious and (other := marked.get((step.before, step.move))):
                findings.append((line, f"plays {step.label}, which line {other} marks with ?"))
    return walks, findings


def check_scores(
    walks: Walks, analyses: dict[str, Analysis], margin: int, final_margin: int
) -> Iterator[Finding]:
    judged = set()
    for line, steps in walks.items():
        for step in steps:
            if step.dubious or (step.before, step.move) in judged:
                continue
            judged.add((step.before, step.move))
            before = analyses[step.before]
            loss = before.score + analyses[step.after].score
            if step.move != before.best_move and loss > margin:
                yield line, f"{step.label} loses {loss} centipawns against {before.best_move}"
        last = steps[-1]
        score = analyses[last.after].score
        worse = last.mover if score > 0 else not last.mover
        excused = any(step.dubious and step.mover == worse for step in steps)
        if abs(score) > final_margin and not excused:
            yield line, f"ends {abs(score)} centipawns down for {chess.COLOR_NAMES[worse]}"


def read_cache(path: Path, method: str) -> dict[str, Analysis]:
    """The saved searches that were made in this way. A line cut short by a kill is ignored."""
    analyses = {}
    for line in path.read_text("utf-8", "replace").splitlines() if path.exists() else []:
        match line.split("\t"):
            case [saved_method, score, best_move, position, "end"] if saved_method == method:
                analyses[position] = Analysis(best_move, int(score))
    return analyses


def analyse(engine: chess.engine.SimpleEngine, position: str, nodes: int) -> Analysis:
    board = chess.Board(position)
    if board.is_game_over():
        return Analysis("-", -MATE_SCORE if board.is_checkmate() else 0)
    limit = chess.engine.Limit(nodes=nodes)
    result = engine.play(board, limit, game=object(), info=chess.engine.INFO_SCORE)
    if result.move is None or "score" not in result.info:
        raise chess.engine.EngineError(f"the engine gave no move or no score for {position}")
    return Analysis(result.move.uci(), result.info["score"].relative.score(mate_score=MATE_SCORE))


def analyse_all(
    positions: Sequence[str], command: str, nodes: int, cache: Path | None
) -> dict[str, Analysis]:
    if cache and cache.exists() and cache.read_bytes()[:1].strip():
        raise ValueError(f"{cache} is some other file, and not a cache of searches")
    with chess.engine.SimpleEngine.popen_uci(engine_command(command), timeout=30) as engine:
        # A small table is quick to clear between positions.
        if "Hash" in engine.options:
            engine.configure({"Hash": max(4, engine.options["Hash"].min or 0)})
        if "OwnBook" in engine.options:
            engine.configure({"OwnBook": False})
        method = printable(f"{engine.id.get('name', command)} at {nodes:,} nodes")
        analyses = read_cache(cache, method) if cache else {}
        missing = [position for position in positions if position not in analyses]
        print(f"{method}: {len(positions):,} positions, {len(missing):,} to search", flush=True)
        for done, position in enumerate(missing, 1):
            found = analyses[position] = analyse(engine, position, nodes)
            if cache:
                with cache.open("a", encoding="utf-8") as file:
                    # Starting with the line break keeps this apart from a line cut short.
                    file.write(f"\n{method}\t{found.score}\t{found.best_move}\t{position}\tend")
            if done % 250 == 0:
                print(f"{done:,} of {len(missing):,}", flush=True)
    return analyses


def parse_arguments(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Check every move of a text opening book for legality and against an engine."
    )
    add = parser.add_argument
    add("book", nargs="?", type=Path, default=SHIPPED_BOOK, help="default: pawnstar.book")
    add("--engine", default="stockfish", metavar="COMMAND", help="default: %(default)s")
    add(
        "--nodes",
        type=whole_number(0, 10**12),
        default=15_000,
        help="for each position; 0 checks without an engine (default: %(default)s)",
    )
    add(
        "--margin",
        type=whole_number(0, MATE_SCORE),
        default=50,
        metavar="CP",
        help="the most that a move may lose (default: %(default)s)",
    )
    add(
        "--final-margin",
        type=whole_number(0, MATE_SCORE),
        default=100,
        metavar="CP",
        help="the furthest behind that a line may leave a side (default: %(default)s)",
    )
    add("--cache", type=Path, metavar="FILE", help="keep the searches here, to resume or recheck")
    return parser.parse_args(arguments)


def check(given: argparse.Namespace) -> int:
    lines = read_book_lines(given.book)
    if not lines:
        raise ValueError(f"{given.book} holds no lines")
    walks, findings = check_form(lines)
    steps = [step for steps in walks.values() for step in steps]
    if given.nodes:
        positions = dict.fromkeys(each for step in steps for each in (step.before, step.after))
        analyses = analyse_all(list(positions), given.engine, given.nodes, given.cache)
        findings += check_scores(walks, analyses, given.margin, given.final_margin)
    for line, problem in sorted(findings, key=lambda finding: finding[0].number):
        name = f" ({line.name})" if line.name else ""
        print(printable(f"line {line.number}{name}: {problem}"))
    moves = len({(step.before, step.move) for step in steps})
    print(f"{len(lines):,} lines, {moves:,} distinct moves, {len(findings):,} flagged")
    return 1 if findings else 0


def main(arguments: list[str] | None = None) -> int:
    return status_of(check, parse_arguments(arguments), "check_book.py")


def status_of(
    check: Callable[[argparse.Namespace], int], given: argparse.Namespace, script: str
) -> int:
    try:
        return check(given)
    except TimeoutError:
        problem = f"{given.engine} did not answer as a UCI engine"
    except (ValueError, OSError, MatchError, chess.engine.EngineError) as error:
        problem = str(error)
    except KeyboardInterrupt:
        return 130
    print(f"{script}: {printable(problem)}", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main())
