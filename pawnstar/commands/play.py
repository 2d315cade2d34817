"""Play a game in the terminal. Type moves as e4, Nf3, O-O or g1f3; `help` lists
the commands. The game is saved as PGN after every move.

Without a clock or another limit, the engine takes up to a second a move.

examples:
  pawnstar play --level 5
  pawnstar play --elo 1500 --colour black --clock 5+3
  pawnstar play --resume game.pgn
  pawnstar play --watch
"""

import argparse
import shlex
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

from pawnstar.commands.arguments import (
    add_encoding_flag,
    add_search_flag,
    add_without_flag,
    chosen_decoding,
)
from pawnstar.commands.engine_flags import add_eval_flag, add_limit_flags, chosen_limits
from pawnstar.core.piece import WHITE
from pawnstar.engine import Engine
from pawnstar.game.game_file import GameFile
from pawnstar.game.live_game import LiveGame, new_record
from pawnstar.game.players import Strength, engines_in, human_side, name_players
from pawnstar.game.resuming import resume
from pawnstar.game.time_control import TimeControl, chosen_control
from pawnstar.interop.epd import position_in_any_dialect
from pawnstar.interop.pgn.record import Game
from pawnstar.notation.fen import START_FEN
from pawnstar.search.limits import Limits
from pawnstar.system import build
from pawnstar.system.flags import whole_number
from pawnstar.system.text import printable
from pawnstar.terminal.console import Terminal, leave_tidily_when_killed
from pawnstar.terminal.displays import choose_display
from pawnstar.terminal.game_session import GameSession
from pawnstar.terminal.keyboard import Keyboard
from pawnstar.terminal.scene import Scene
from pawnstar.terminal.turns import Turns
from pawnstar.terminal.typed_commands import TypedCommands
from pawnstar.thinking.levels import FULL_STRENGTH, MAX_ELO, MIN_ELO


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sides = parser.add_mutually_exclusive_group()
    sides.add_argument(
        "--colour",
        "--color",
        type=str.lower,
        choices=("white", "black", "random"),
        help="your side (default: the side to move)",
    )
    sides.add_argument("--watch", action="store_true", help="let the engine play both sides")
    strengths = parser.add_mutually_exclusive_group()
    strengths.add_argument(
        "--level",
        type=whole_number(0, FULL_STRENGTH),
        metavar="N",
        help=f"from 0, for a beginner, to {FULL_STRENGTH} (the default)",
    )
    strengths.add_argument(
        "--elo",
        type=whole_number(MIN_ELO, MAX_ELO),
        metavar="N",
        help=f"a rating instead of a level, from {MIN_ELO} to {MAX_ELO}",
    )
    parser.add_argument(
        "--hide-opinion", action="store_true", help="do not show the engine's score, bar or line"
    )
    parser.add_argument(
        "--clock", type=time_control, metavar="M+S", help="minutes each, plus seconds a move: 5+3"
    )
    starts = parser.add_mutually_exclusive_group()
    starts.add_argument("--fen", default=START_FEN, help="start from this position")
    starts.add_argument(
        "--resume", type=Path, metavar="FILE", help="go on with the last game in a PGN file"
    )
    parser.add_argument("--chess960", action="store_true", help="castle by the rules of Chess960")
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="a new file (default: pawnstar-DATE-TIME.pgn)"
    )
    add_limit_flags(parser, "engine move")
    add_eval_flag(parser)
    add_search_flag(parser)
    add_without_flag(parser)
    add_encoding_flag(parser)
    parser.add_argument("--ascii", action="store_true", help="draw in ASCII alone")


def time_control(text: str) -> TimeControl:
    try:
        return TimeControl.from_minutes(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def run(arguments: argparse.Namespace) -> int:
    leave_tidily_when_killed()
    notices = [f"Pawnstar is {build.warning()}"] if build.reason else []
    record, file = resumed_game(arguments, notices) if arguments.resume else new_game(arguments)
    strength = chosen_strength(arguments, record)
    human = None if arguments.watch else human_side(record, arguments.colour)
    name_players(record, human, strength)
    control = chosen_control(arguments.clock, record, notices)
    limits = chosen_limits(arguments, Limits() if control else Limits(time=1))
    bottom = WHITE if human is None else human
    scene = Scene(LiveGame(record, control), bottom, hides_opinion=arguments.hide_opinion)
    terminal = Terminal(ascii_only=arguments.ascii)
    make_engine = partial(Engine, evaluator=arguments.eval, search=arguments.search)
    with make_engine(book=True, without=arguments.without, **asdict(strength)) as engine:
        keyboard = Keyboard()
        display = choose_display(terminal, keyboard.is_terminal)
        display.say(*(f"{notice}." for notice in notices))
        if human is not None:
            is_default = arguments.level is None and strength == Strength()
            gentler = f" --level 0 to {FULL_STRENGTH - 1} is gentler." * is_default
            display.say(f"Type a move, such as e4 or Nf3, or help.{gentler}")
        session = GameSession(scene, human, file, display)
        commands = TypedCommands(session, make_engine, limits)
        try:
            Turns(session, commands, keyboard, engine, limits).run()
        finally:
            with suppress(OSError):  # the window may be gone
                display.close()
                terminal.print(farewell(session, commands.page), soft_wrap=True, end="")
    return 1 if session.file.is_failing else 0


def new_game(arguments: argparse.Namespace) -> tuple[Game, GameFile]:
    start = position_in_any_dialect(arguments.fen, arguments.chess960)
    return new_record(start), GameFile(arguments.save)


def resumed_game(arguments: argparse.Namespace, notices: list[str]) -> tuple[Game, GameFile]:
    decoding = partial(chosen_decoding, arguments)
    return resume(arguments.resume, arguments.save, decoding, arguments.chess960, notices)


def chosen_strength(arguments: argparse.Namespace, record: Game) -> Strength:
    if arguments.elo is not None:
        return Strength(elo=arguments.elo)
    if arguments.level is not None:
        return Strength(arguments.level)
    return next(iter(engines_in(record).values()), Strength())


def farewell(session: GameSession, page: GameFile | None) -> str:
    if session.file.is_failing:
        return f"The game could not be saved, so here it is:\n\n{session.game.pgn()}"
    review = f"The review is at {page.path.resolve().as_uri()}\n" if page and page.path else ""
    if not (session.file.written and session.file.path):
        return review
    name, page_name = (
        printable(shlex.quote(str(path)))
        for path in (session.file.path, session.file.path.with_suffix(".html"))
    )
    if session.game.outcome:
        advice = f" To go over it:\n  pawnstar analyse {name} -o {page_name}"
        return f"Saved in {name}.{'' if review else advice}\n{review}"
    watch = " --watch" if session.human is None else ""
    return f"Saved in {name}. To go on:\n  pawnstar play --resume {name}{watch}\n{review}"
