"""Watch the real search, evaluation or move ordering at work.

examples:
  pawnstar explain search --depth 5 --plies 2
  pawnstar explain search --depth 6 --line "e4 e5" --without null-move,lmr
  pawnstar explain search --depth 6 --html tree.html
  pawnstar explain eval --fen "6k1/5ppp/8/3N4/8/8/5PPP/6K1 w"
  pawnstar explain moves --line "e4 d5"
  pawnstar explain techniques
"""

import argparse
import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Final

from rich.text import Text

from pawnstar.commands.arguments import (
    add_position_flags,
    add_search_flag,
    add_without_flag,
    whole_number,
)
from pawnstar.commands.engine_flags import add_eval_flag, seconds
from pawnstar.core.flags import COMPILED
from pawnstar.core.piece import WHITE
from pawnstar.core.score import MAX_DEPTH
from pawnstar.engine import choose_evaluator
from pawnstar.evaluation.choice import EvaluatorChoice, make_evaluator
from pawnstar.explain import order
from pawnstar.explain.lines import parse_line
from pawnstar.explain.outline import Outline
from pawnstar.explain.page import page, worth_page
from pawnstar.explain.savings import measure, savings_lines
from pawnstar.explain.tree import watch
from pawnstar.explain.worth import worth_lines
from pawnstar.position import Position, board_of, position_of
from pawnstar.search.choice import SearchName
from pawnstar.search.original.original_node import LAST_PLY
from pawnstar.system.text import counted, printable
from pawnstar.terminal.board import BoardPicture
from pawnstar.terminal.console import Terminal
from pawnstar.terminal.output import Output
from pawnstar.terminal.progress import Progress
from pawnstar.thinking.searcher import Searcher
from pawnstar.uci.bench import POSITIONS

Subject = Callable[[argparse.Namespace, Terminal], Iterable[Text]]

DEFAULT_DEPTH: Final = 4
TECHNIQUES_DEPTH: Final = 6 if COMPILED else 3
TECHNIQUES_SECONDS: Final = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    subjects = parser.add_subparsers(title="subjects", metavar="SUBJECT", required=True)

    def add_subject(name: str, explain: Subject, summary: str) -> argparse.ArgumentParser:
        subject = subjects.add_parser(name, help=summary, description=f"Show {summary}.")
        subject.set_defaults(explain=explain)
        add_position_flags(subject)
        add_eval_flag(subject)
        subject.add_argument("--ascii", action="store_true", help="draw in ASCII alone")
        return subject

    search = add_subject("search", explain_search, "the tree, and why each node went as it did")
    add_search_flags(search, 1, DEFAULT_DEPTH, "plies to search")
    search.add_argument("--line", default="", metavar="MOVES", help='go down a line, as "e4 e5"')
    search.add_argument(
        "--plies",
        type=whole_number(0, LAST_PLY),
        metavar="K",
        help="plies to show below the root or the line (default: 1, or on a page all that fit)",
    )
    form = search.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="write the tree as JSON")
    form.add_argument("--html", type=Path, metavar="FILE", help="write the tree as a web page")

    worth = add_subject("eval", explain_eval, "what each man is worth, beside the classical terms")
    worth.add_argument("--html", type=Path, metavar="FILE", help="draw the board as a web page")

    moves = add_subject("moves", explain_moves, "the order of the moves, the pins and the attacks")
    add_search_flags(moves, 0, DEFAULT_DEPTH, "plies to search first, to learn the order")
    moves.add_argument("--line", default="", metavar="MOVES", help='go down a line, as "e4 e5"')

    summary = "the nodes that each technique saves, on the bench's positions or on a --fen"
    techniques = add_subject("techniques", explain_techniques, summary)
    add_search_flags(techniques, 1, TECHNIQUES_DEPTH, "plies to search")
    add_search_flag(techniques, auto="the original")
    techniques.set_defaults(fen=None)
    techniques.add_argument(
        "--time",
        type=seconds,
        default=TECHNIQUES_SECONDS,
        metavar="S",
        help="seconds in all, after which it reports the positions done (default: %(default)s)",
    )


def add_search_flags(parser: argparse.ArgumentParser, least: int, depth: int, meaning: str) -> None:
    parser.add_argument(
        "--depth",
        type=whole_number(least, MAX_DEPTH),
        default=depth,
        metavar="N",
        help=f"{meaning} (default: %(default)s)",
    )
    add_without_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    terminal = Terminal(ascii_only=arguments.ascii)
    for line in arguments.explain(arguments, terminal):
        terminal.print(line, soft_wrap=True)
    return 0


def position_from(arguments: argparse.Namespace) -> Position:
    return Position(arguments.fen, chess960=arguments.chess960)


def evaluator_from(arguments: argparse.Namespace) -> EvaluatorChoice:
    return choose_evaluator(arguments.eval, None, [arguments.chess960])


def searcher_from(arguments: argparse.Namespace) -> Searcher:
    searcher = Searcher(evaluator_from(arguments))
    searcher.set_without(arguments.without)
    return searcher


def explain_search(arguments: argparse.Namespace, terminal: Terminal) -> Iterable[Text]:
    position, path = position_from(arguments), arguments.html
    line = parse_line(position, arguments.line)
    plies = arguments.plies if arguments.plies is not None else LAST_PLY if path else 1
    # A file that cannot be written is refused now, and not after a long search.
    output = Output(path)
    evaluator, without = evaluator_from(arguments), tuple(arguments.without)
    tree = watch(position, arguments.depth, evaluator, without, line, plies)
    if not (path or arguments.json):
        return Outline(terminal, tree).lines()
    text = page(tree) if path else json.dumps(asdict(tree)) + "\n"
    return written(output, text, tree.summary()[0], *tree.notes)


def written(output: Output, text: str, *remarks: str) -> Iterable[Text]:
    output.write(text)
    output.finish()
    return map(Text, [*remarks, f"Wrote {printable(str(output.path))}."] if output.path else [])


def explain_eval(arguments: argparse.Namespace, terminal: Terminal) -> Iterable[Text]:
    position, evaluator = position_from(arguments), make_evaluator(evaluator_from(arguments))
    if arguments.html:
        return written(Output(arguments.html), worth_page(evaluator, position))
    return worth_lines(terminal, evaluator, position)


def explain_moves(arguments: argparse.Namespace, terminal: Terminal) -> Iterable[Text]:
    position = position_from(arguments)
    line = parse_line(position, arguments.line)
    search = searcher_from(arguments).original()
    node = order.follow(search, order.warm_up(search, board_of(position), arguments.depth), line)
    board, depth = node.board, arguments.depth
    yield from BoardPicture(terminal, position_of(board, 1, position.chess960), WHITE).rows()
    yield Text()
    moment = f"after a search to depth {depth}" if depth else "before any search"
    yield Text(f"{board.side.name.title()}'s moves, as ordered {moment}. For SEE a pawn is 100.")
    yield from order.order_lines(board, order.choices(search, node))
    yield Text()
    yield from order.bitboard_lines(board)


def explain_techniques(arguments: argparse.Namespace, terminal: Terminal) -> Iterable[Text]:
    is_bench = arguments.fen is None
    positions = [*map(Position, POSITIONS)] if is_bench else [position_from(arguments)]
    searcher, depth, limit = searcher_from(arguments), arguments.depth, arguments.time
    search: SearchName = "modern" if arguments.search == "modern" else "original"
    progress = Progress(Terminal(stderr=True))
    try:
        finished = measure(searcher, search, positions, depth, limit, progress.show)
    finally:
        progress.clear()
    advice = "lower --depth or raise --time"
    if not finished:
        raise ValueError(f"no position was finished in {limit:g} seconds; {advice}")
    yield Text(f"{counted(len(finished), 'position')} at depth {depth}, each from an empty table.")
    if searcher.without:
        yield Text(f"Switched off in every row: {', '.join(searcher.without)}.")
    if len(finished) < len(positions):
        yield Text(f"Not all {len(positions)} fitted in {limit:g} seconds; {advice}.")
    yield Text()
    yield from savings_lines(finished)
