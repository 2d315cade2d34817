"""Watch the real search, evaluation or move ordering at work.

examples:
  pawnstar explain search --depth 5 --plies 2
  pawnstar explain search --depth 6 --line "e4 e5" --without null-move,lmr
  pawnstar explain search --depth 12 --why f3
  pawnstar explain search --depth 12 --find singular
  pawnstar explain search --depth 6 --html tree.html
  pawnstar explain eval --fen "6k1/5ppp/8/3N4/8/8/5PPP/6K1 w"
  pawnstar explain moves --line "e4 d5"
  pawnstar explain techniques
"""

import argparse
import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Final

from rich.text import Text

from pawnstar.commands.arguments import add_position_flags, add_search_flag, add_without_flag
from pawnstar.commands.engine_flags import add_eval_flag, seconds
from pawnstar.core.flags import COMPILED
from pawnstar.core.piece import WHITE
from pawnstar.core.score import MAX_DEPTH, MAX_PLY
from pawnstar.engine import choose_evaluator
from pawnstar.evaluation.choice import make_evaluator
from pawnstar.explain import order
from pawnstar.explain.lines import after, parse_line
from pawnstar.explain.outline import Outline
from pawnstar.explain.page import TREE_TITLE, WORTH_TITLE, page, worth_page
from pawnstar.explain.savings import measure, savings_lines
from pawnstar.explain.tree import watch
from pawnstar.explain.worth import worth_lines
from pawnstar.pages.document import is_page
from pawnstar.position import Position, board_of, pack
from pawnstar.search.choice import SearchChoice
from pawnstar.search.techniques import parse_names
from pawnstar.system.flags import whole_number
from pawnstar.system.text import counted, printable
from pawnstar.terminal.board import BoardPicture
from pawnstar.terminal.console import Terminal
from pawnstar.terminal.output import Output
from pawnstar.terminal.progress import Progress
from pawnstar.thinking.player import Player
from pawnstar.thinking.user_evaluation import UserEvaluation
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
        add_search_flag(subject)
        subject.add_argument("--ascii", action="store_true", help="draw in ASCII alone")
        return subject

    search = add_subject("search", explain_search, "the tree, and why each node went as it did")
    add_search_flags(search, 1, DEFAULT_DEPTH, "plies to search")
    search.add_argument("--line", default="", metavar="MOVES", help='go down a line, as "e4 e5"')
    search.add_argument(
        "--plies",
        type=whole_number(0, MAX_PLY),
        metavar="K",
        help="plies to show below the root or the line "
        "(default: 1; on a page, all that fit; with --find, 0)",
    )
    question = search.add_mutually_exclusive_group()
    question.add_argument(
        "--why", metavar="MOVE", help="why not this move? Its refutation, and when it was dropped"
    )
    question.add_argument(
        "--find",
        type=technique,
        metavar="TECHNIQUE",
        help="go to where one fired, such as singular or lmr",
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
    techniques.set_defaults(fen=None)
    techniques.add_argument(
        "--time",
        type=seconds,
        default=TECHNIQUES_SECONDS,
        metavar="S",
        help="seconds in all, after which it reports the positions done (default: %(default)s)",
    )


def technique(text: str) -> str:
    return "-".join(parse_names(text))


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


def choice_from(arguments: argparse.Namespace) -> SearchChoice:
    evaluator = choose_evaluator(arguments.eval, None, arguments.search)
    if isinstance(evaluator, UserEvaluation):
        evaluator.chess960 = arguments.chess960
    return SearchChoice(arguments.search, evaluator, tuple(vars(arguments).get("without", ())))


def explain_search(arguments: argparse.Namespace, terminal: Terminal) -> Iterable[Text]:
    position, path, find = position_from(arguments), arguments.html, arguments.find
    line, why = parse_line(position, arguments.line), None
    if arguments.why is not None:
        if line:
            raise ValueError("--why is about a move in the position itself, so it takes no --line")
        line = [why := pack(position, arguments.why)]
    plies = arguments.plies
    if plies is None:
        plies = 0 if find else MAX_PLY if path else 1
    # A file that cannot be written is refused now, and not after a long search.
    output = Output(path, partial(is_page, title=TREE_TITLE))
    tree = watch(position, arguments.depth, choice_from(arguments), line, plies, why, find)
    if not (path or arguments.json):
        return Outline(terminal, tree).lines()
    text = page(tree) if path else json.dumps(asdict(tree)) + "\n"
    return written(output, text, tree.summary()[0], *tree.notes)


def written(output: Output, text: str, *remarks: str) -> Iterable[Text]:
    output.write(text)
    output.finish()
    return map(Text, [*remarks, f"Wrote {printable(str(output.path))}."] if output.path else [])


def explain_eval(arguments: argparse.Namespace, terminal: Terminal) -> Iterable[Text]:
    position, evaluator = position_from(arguments), make_evaluator(choice_from(arguments).evaluator)
    if arguments.html:
        output = Output(arguments.html, partial(is_page, title=WORTH_TITLE))
        return written(output, worth_page(evaluator, position))
    return worth_lines(terminal, evaluator, position)


def explain_moves(arguments: argparse.Namespace, terminal: Terminal) -> Iterable[Text]:
    position = position_from(arguments)
    line = parse_line(position, arguments.line)
    depth = arguments.depth
    choices = order.choices(Player(choice_from(arguments)), position, depth, line)
    for move in line:
        position = after(position, move)
    board = board_of(position)
    yield from BoardPicture(terminal, position, WHITE).rows()
    yield Text()
    moment = f"after a search to depth {depth}" if depth else "before any search"
    yield Text(f"{board.side.name.title()}'s moves, as ordered {moment}. For SEE a pawn is 100.")
    yield from order.order_lines(board, choices)
    yield Text()
    yield from order.bitboard_lines(board)


def explain_techniques(arguments: argparse.Namespace, terminal: Terminal) -> Iterable[Text]:
    is_bench = arguments.fen is None
    positions = [*map(Position, POSITIONS)] if is_bench else [position_from(arguments)]
    pool, depth, limit = Player(choice_from(arguments)).pool, arguments.depth, arguments.time
    progress = Progress(Terminal(stderr=True))
    try:
        finished = measure(pool, positions, depth, limit, progress.show)
    finally:
        progress.clear()
    advice = "lower --depth or raise --time"
    if not finished:
        raise ValueError(f"no position was finished in {limit:g} seconds; {advice}")
    yield Text(f"{counted(len(finished), 'position')} at depth {depth}, each from an empty table.")
    if pool.choice.without:
        yield Text(f"Switched off in every row: {', '.join(pool.choice.without)}.")
    if len(finished) < len(positions):
        yield Text(f"Not all {len(positions)} fitted in {limit:g} seconds; {advice}.")
    yield Text()
    yield from savings_lines(finished)
