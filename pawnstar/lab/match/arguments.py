"""The command line of a match, checked and turned into `Settings` and a `Plan`."""

import argparse
import math
import os
import re
import shlex
import shutil
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pawnstar.lab.match.referee import DRAW_AFTER_MOVES, DRAW_MOVES, RESIGN_MOVES
from pawnstar.lab.match.settings import (
    Clock,
    EngineSettings,
    Limits,
    MatchError,
    Plan,
    Settings,
    Sprt,
)
from pawnstar.system.flags import whole_number

MOST_GAMES = 1_000_000
MOST_SECONDS = 1_000_000
DEFAULT_CLOCK = Clock(5, 0.05)
SIDES = ("first", "second")


def seconds(least: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not least <= value <= MOST_SECONDS:
            raise argparse.ArgumentTypeError(
                f"{text!r} is not a number of seconds from {least:g} to {MOST_SECONDS:,}"
            )
        return value

    return parse


def clock(text: str) -> Clock:
    found = re.fullmatch(r"(?:(\d+)/)?([\d.]+)(?:\+([\d.]+))?", text.replace(" ", ""))
    if not found:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a clock in seconds, like 5+0.05 or 40/10"
        )
    moves = whole_number(1, 1000)(found[1]) if found[1] else None
    return Clock(seconds(0.001)(found[2]), seconds(0)(found[3] or "0"), moves)


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    # A line break would reach the engine as a second command.
    if not equals or not name.strip() or not text.isprintable():
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE on one line")
    return name.strip(), value.strip()


def score_or_off(text: str) -> int | None:
    return None if text == "off" else whole_number(0, 30_000)(text)


def add_engine_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "engines",
        "Each flag sets both engines. Start it with --first- or --second- to set only one,\n"
        "as in --second-nodes 500. An engine with a limit of its own ignores the shared limits.",
    )

    def add(flag: str, explanation: str, **details: Any) -> None:
        group.add_argument(f"--{flag}", help=explanation, **details)
        for side in SIDES:
            group.add_argument(f"--{side}-{flag}", help=argparse.SUPPRESS, **details)

    repeatable = {"type": assignment, "action": "append", "default": [], "metavar": "NAME=VALUE"}
    add("nodes", "nodes a move", type=whole_number(1, 10**15), metavar="N")
    add("depth", "plies a move", type=whole_number(1, 1000), metavar="N")
    add("move-time", "time a move", type=seconds(0.001), metavar="SECONDS")
    add(
        "clock",
        f"[MOVES/]SECONDS[+INCREMENT] (with no limit at all: {DEFAULT_CLOCK})",
        type=clock,
    )
    add("option", "a UCI option; repeat for more (OwnBook is off unless set)", **repeatable)
    add("env", "an environment variable; repeat for more", **repeatable)
    add("name", "the name in reports and PGN (default: the engine's own)")
    add("ponder", "think on the opponent's time", action="store_true")
    add(
        "pause",
        "send nothing for so long after a bestmove; no clock is charged",
        type=seconds(0),
        metavar="SECONDS",
    )
    add("replay", "replay a game lost by a crash, by a hang or on time", action="store_true")


def add_match_arguments(
    parser: argparse.ArgumentParser, games: int | None = None, resign_score: int = 1000
) -> None:
    parser.allow_abbrev = False
    add_engine_arguments(parser)

    add = parser.add_argument_group("the match").add_argument
    add(
        "--games",
        type=whole_number(1, MOST_GAMES),
        default=games,
        metavar="N",
        help=f"default: {games:,}"
        if games
        else "default: 100; with --sprt, at most 20,000; with --endings, one a position",
    )
    add(
        "--sprt",
        type=float,
        nargs=2,
        metavar=("LOWER", "UPPER"),
        help="stop once the games tell which of two gains fits better, "
        "in ordinary (logistic) Elo, not in fastchess's normalised Elo",
    )
    add(
        "--concurrency",
        type=whole_number(1, 256),
        default=1,
        metavar="N",
        help="games at once (default: 1)",
    )
    add("--out", type=Path, metavar="FOLDER", help="save the games here; run again to resume")
    add("--quiet", action="store_true", help="print no line for each game")

    positions = parser.add_argument_group("starting positions")
    add = positions.add_mutually_exclusive_group().add_argument
    add(
        "--openings",
        type=Path,
        metavar="EPD",
        help="each is played with both colours (default: the book, then random moves from it)",
    )
    add(
        "--endings",
        type=Path,
        metavar="EPD",
        help="each is played once, to the end; FIRST has the move and should mate",
    )
    add = positions.add_argument
    add("--chess960", action="store_true", help="with no file, from the 960 starting positions")
    add(
        "--seed",
        type=whole_number(0, 10**15),
        default=1,
        metavar="N",
        help="orders the openings (default: 1)",
    )

    add = parser.add_argument_group("the referee").add_argument
    add(
        "--resign-score",
        type=score_or_off,
        default=resign_score,
        metavar="CP|off",
        help=f"a win, when both see this lead for {RESIGN_MOVES} moves (default: %(default)s)",
    )
    add(
        "--draw-score",
        type=score_or_off,
        default=10,
        metavar="CP|off",
        help=f"a draw, when after {DRAW_AFTER_MOVES} moves both have stayed within this for "
        f"{DRAW_MOVES} moves (default: 10)",
    )
    add("--no-adjudication", action="store_true", help="turn both off")
    add(
        "--margin",
        type=seconds(0),
        default=0.0,
        metavar="SECONDS",
        help="forgive overstepping the clock by this much (default: 0)",
    )
    add(
        "--timeout",
        type=seconds(0.001),
        default=30.0,
        metavar="SECONDS",
        help="an engine that is this late with a move has hung (default: 30)",
    )
    add(
        "--check-info",
        action="store_true",
        help="have python-chess read every info line and replay every PV; costs time",
    )


def engine_command(text: str) -> list[str]:
    try:
        # A path is taken whole, so that spaces and backslashes in it need no second quoting.
        words = [text] if os.path.isfile(text) else shlex.split(text, posix=os.name == "posix")
    except ValueError as error:
        raise MatchError(f"cannot read the command {text!r}: {error}") from None
    if not words:
        raise MatchError("an engine's command is empty")
    if not shutil.which(words[0]):
        # Debian's engines and our own virtual environment are often left off the PATH.
        folders = os.pathsep.join([sysconfig.get_path("scripts"), "/usr/games"])
        words[0] = shutil.which(words[0], path=folders) or words[0]
    return words


def engine_settings(given: dict[str, Any], side: str) -> EngineSettings:
    def limits(prefix: str) -> Limits | None:
        values = [given[prefix + name] for name in ("nodes", "depth", "move_time", "clock")]
        return Limits(*values) if any(values) else None

    def chosen(name: str) -> Any:
        own = given[f"{side}_{name}"]
        return given[name] if own is None or own is False else own

    if chosen("ponder") and chosen("pause"):
        raise MatchError(
            f"the {side} engine cannot both pause and ponder: pondering starts at its bestmove"
        )
    return EngineSettings(
        command=engine_command(given[side]),
        name=chosen("name"),
        # UCI option names ignore case, so `hash` for one engine must override a shared `Hash`.
        options={name.lower(): value for name, value in given["option"] + given[f"{side}_option"]},
        environment=dict(given["env"] + given[f"{side}_env"]),
        limits=limits(f"{side}_") or limits("") or Limits(clock=DEFAULT_CLOCK),
        ponder=chosen("ponder"),
        pause=chosen("pause") or 0.0,
        replay=chosen("replay"),
    )


def settings_and_plan(given: argparse.Namespace) -> tuple[Settings, Plan]:
    endings = given.endings is not None
    if given.sprt and endings:
        raise MatchError("--sprt needs pairs of games, and --endings plays each position once")
    if given.sprt and not -1000 <= given.sprt[0] < given.sprt[1] <= 1000:
        raise MatchError("--sprt takes the lower Elo first, and both within 1000: --sprt 0 10")
    if given.games and given.games % 2 and not endings:
        raise MatchError(f"--games {given.games} is odd, but each opening is played twice")
    if given.resign_score == 0:
        raise MatchError("--resign-score 0 would end every game; to play on, say off")
    adjudicate = not (endings or given.no_adjudication)
    settings = Settings(
        first=engine_settings(vars(given), "first"),
        second=engine_settings(vars(given), "second"),
        endings=endings,
        chess960=given.chess960,
        seed=given.seed,
        margin=given.margin,
        resign_score=given.resign_score if adjudicate else None,
        draw_score=given.draw_score if adjudicate else None,
        check_info=given.check_info,
        sprt=Sprt(*given.sprt) if given.sprt else None,
    )
    plan = Plan(
        games=given.games or (None if endings else 20_000 if given.sprt else 100),
        concurrency=given.concurrency,
        timeout=given.timeout,
        positions=given.endings or given.openings,
        out=given.out,
        quiet=given.quiet,
    )
    return settings, plan
