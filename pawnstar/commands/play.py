"""Play a game in the terminal. Type moves as e4, Nf3, O-O or g1f3; `help` lists
the commands. The game is saved as PGN after every move.

Without a clock or another limit, the engine takes up to a second a move.

examples:
  pawnstar play --level 5
  pawnstar play --colour black --clock 5+3
  pawnstar play --resume game.pgn
  pawnstar play --watch
"""

import argparse
import os
import random
import re
import shlex
import time
from collections import deque
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

from pawnstar.commands.arguments import add_without_flag, whole_number
from pawnstar.commands.engine_flags import add_eval_flag, add_limit_flags, chosen_limits
from pawnstar.core.piece import WHITE, Side
from pawnstar.engine import Engine
from pawnstar.interop.epd import position_in_any_dialect
from pawnstar.interop.pgn.record import Game
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.notation.fen import START_FEN
from pawnstar.search.limits import Limits
from pawnstar.system import build
from pawnstar.system.text import printable, quoted, read_lines
from pawnstar.terminal.console import Terminal, leave_tidily_when_killed
from pawnstar.terminal.displays import choose_display
from pawnstar.terminal.game import CLOCK_NOTE, LiveGame, TimeControl
from pawnstar.terminal.keyboard import Keyboard
from pawnstar.terminal.orders import Orders
from pawnstar.terminal.playing import Turns
from pawnstar.terminal.saving import GameFile
from pawnstar.terminal.scene import Scene
from pawnstar.terminal.sitting import Sitting
from pawnstar.thinking.levels import FULL_STRENGTH

HUMAN_NAME: Final = "You"
ENGINE_NAME: Final = re.compile("Pawnstar level (20|1?[0-9])")
NUMBER: Final = r"([0-9]{1,4}(?:\.[0-9]{1,3})?)"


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
    parser.add_argument(
        "--level",
        type=whole_number(0, FULL_STRENGTH),
        metavar="N",
        help=f"from 0, for a beginner, to {FULL_STRENGTH} (the default)",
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
    add_without_flag(parser)
    parser.add_argument("--ascii", action="store_true", help="draw in ASCII alone")


def time_control(text: str) -> TimeControl:
    match = re.fullmatch(rf"{NUMBER}(?:[+|]{NUMBER})?", text.replace(" ", ""))
    if match is None or 60 * float(match[1]) < 1:
        raise argparse.ArgumentTypeError(
            f"needs minutes (a second at least) and an increment, as in 5+3, not {quoted(text)}"
        )
    return TimeControl(60 * float(match[1]), float(match[2] or 0))


def run(arguments: argparse.Namespace) -> int:
    leave_tidily_when_killed()
    record, file = resumed_game(arguments) if arguments.resume else new_game(arguments)
    human, level = seat_players(arguments, record)
    control = arguments.clock or TimeControl.from_tag(record.tags.get("TimeControl", ""))
    limits = chosen_limits(arguments, Limits() if control else Limits(time=1))
    scene = Scene(LiveGame(record, control), WHITE if human is None else human)
    terminal = Terminal(ascii_only=arguments.ascii)
    make_engine = partial(Engine, evaluator=arguments.eval, search="modern")
    with make_engine(level=level, book=True, without=arguments.without) as engine:
        keyboard = Keyboard()
        display = choose_display(terminal, keyboard.is_terminal)
        if build.reason:
            display.say(f"Pawnstar is {build.warning()}.")
        if human is not None:
            is_default = arguments.level is None and level == FULL_STRENGTH
            gentler = f" --level 0 to {FULL_STRENGTH - 1} is gentler." * is_default
            display.say(f"Type a move, such as e4 or Nf3, or help.{gentler}")
        sitting = Sitting(scene, human, file, display)
        try:
            Turns(sitting, Orders(sitting, make_engine, limits), keyboard, engine, limits).run()
        finally:
            with suppress(OSError):  # the window may be gone
                display.close()
                terminal.print(farewell(sitting), soft_wrap=True, end="")
    return 1 if sitting.is_unsaved else 0


def new_game(arguments: argparse.Namespace) -> tuple[Game, GameFile]:
    start = position_in_any_dialect(arguments.fen, arguments.chess960)
    tags = {"Event": "Casual game", "Site": "?", "Date": time.strftime("%Y.%m.%d"), "Round": "-"}
    tags |= {"White": HUMAN_NAME, "Black": HUMAN_NAME, "Result": "*"}
    if start.chess960:
        tags["Variant"] = "Chess960"
    if start.chess960 or start.fen() != START_FEN:
        tags |= {"SetUp": "1", "FEN": start.fen()}
    return Game(tags, start), GameFile(arguments.save)


def resumed_game(arguments: argparse.Namespace) -> tuple[Game, GameFile]:
    from pawnstar.interop.pgn.reading import read_game  # needs python-chess, which is slow

    last = deque(split_games(read_lines(arguments.resume), lambda message: None), maxlen=1)
    if not last:
        raise ValueError(f"{arguments.resume} holds no games")
    record = read_game(last[0], arguments.chess960)
    record.tags.pop("PlyCount", None)
    if arguments.clock:  # both sides start afresh
        for ply in record.plies[-2:]:
            ply.comments = [CLOCK_NOTE.sub("", comment) for comment in ply.comments]
    save = arguments.save
    is_in_place = bool(save) and os.path.exists(save) and save.samefile(arguments.resume)
    if is_in_place and last[0].number > 1:
        raise ValueError(f"{save} holds other games too; choose another file for --save")
    return record, GameFile(save, is_ours=is_in_place)


def seat_players(arguments: argparse.Namespace, record: Game) -> tuple[Side | None, int]:
    """The person's side and the engine's level, from the flags or else the game. Names them."""
    names = {side: record.tags.get(side.name.title(), HUMAN_NAME) for side in Side}
    engines = {side: match for side in Side if (match := ENGINE_NAME.fullmatch(names[side]))}
    level = arguments.level
    if level is None:
        level = next((int(match[1]) for match in engines.values()), FULL_STRENGTH)
    people = [side for side in Side if side not in engines]
    human: Side | None
    if arguments.watch:
        human = None
    elif arguments.colour == "random":
        human = random.choice(list(Side))
    elif arguments.colour:
        human = Side[arguments.colour.upper()]
    else:
        human = people[0] if len(people) == 1 else record.positions()[-1].side_to_move
    for side in Side:
        own_name = HUMAN_NAME if side in engines else names[side]
        record.tags[side.name.title()] = own_name if side is human else f"Pawnstar level {level}"
    return human, level


def farewell(sitting: Sitting) -> str:
    if sitting.is_unsaved:
        return f"The game could not be saved, so here it is:\n\n{sitting.game.pgn()}"
    if not sitting.file.written:
        return ""
    name = printable(shlex.quote(str(sitting.file.path)))
    if sitting.game.outcome:
        return f"Saved in {name}. To go over it:\n  pawnstar analyse {name}\n"
    watch = " --watch" if sitting.human is None else ""
    return f"Saved in {name}. To go on:\n  pawnstar play --resume {name}{watch}\n"
