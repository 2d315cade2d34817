"""What setting each option does to the player. One that fails leaves everything as it was."""

import contextlib
import os
from collections.abc import Callable
from typing import TypeAlias, cast

from pawnstar.engine import choose_evaluator
from pawnstar.evaluation.choice import EvaluatorChoice
from pawnstar.position import Position
from pawnstar.search.choice import SearchChoice
from pawnstar.search.modern.constants import CONSTANTS
from pawnstar.search.modern.tuning import DEFAULTS
from pawnstar.search.techniques import parse_names
from pawnstar.system.text import quoted
from pawnstar.thinking.assets import load_book, load_net
from pawnstar.thinking.levels import level_for_elo
from pawnstar.thinking.player import Player
from pawnstar.thinking.searcher import Searcher
from pawnstar.uci.channel import Channel
from pawnstar.uci.options import declare_options, default_threads

Evaluation: TypeAlias = str | Callable[[Position], float]  # "nnue", "classical" or the user's own


class Settings:
    def __init__(self, channel: Channel, evaluation: Evaluation) -> None:
        self.channel = channel
        self.chess960 = [False]  # shared with the user's function
        self.custom: EvaluatorChoice | None = None
        if callable(evaluation):
            self.custom, evaluation = choose_evaluator(evaluation, None, self.chess960), "custom"
        self.options = declare_options(evaluation)
        self.values = {option.name: option.default for option in self.options.values()}
        self.net = load_net(None, channel.notify)
        self.player = Player(
            Searcher(self.evaluator(evaluation), self.number("Hash"), channel.notify)
        )
        self.player.book = load_book(None, channel.notify)
        self.loaded = {"EvalFile": version_of(""), "BookFile": version_of("")}
        self.pass_on()
        threads, complaint = default_threads()
        if complaint:
            channel.notify(complaint)
        try:
            self.set("Threads", threads)
        except ValueError as error:
            channel.notify(str(error))

    def number(self, name: str) -> int:
        return int(self.values[name])

    def is_on(self, name: str) -> bool:
        return self.values[name] == "true"

    def evaluator(self, name: str) -> EvaluatorChoice:
        if name == "custom" and self.custom is not None:
            return self.custom
        return "classical" if name == "classical" else self.net

    def set(self, name: str, text: str) -> None:
        option = self.options.get(name.lower())
        if option is None:
            raise ValueError(f"there is no option called {quoted(name)}; 'uci' lists them")
        value, complaint = option.read(text)
        if complaint:
            self.channel.notify(complaint)
        try:
            self.apply(option.name, value)
        except ValueError as error:
            raise ValueError(f"{option.name} is unchanged: {error}") from None
        self.values[option.name] = value
        self.pass_on()

    def apply(self, name: str, value: str) -> None:
        """The options that take some work, or can fail."""
        searcher = self.player.searcher
        if name == "Hash":
            searcher.resize(int(value), searcher.threads)
            searcher.clear_table()
        elif name == "Clear Hash":
            searcher.clear_table()
        elif name == "Threads":
            if self.custom is not None and int(value) > 1:
                raise ValueError("an engine started with an evaluation file uses one thread")
            searcher.resize(searcher.megabytes, int(value))
        elif name == "Evaluator":
            searcher.set_evaluator(self.evaluator(value))
        elif name in self.loaded:
            self.load(name, value)
        elif name == "SyzygyPath":
            self.player.set_tablebase(value, self.channel.notify)
        elif name == "Without":
            searcher.set_without(parse_names(value))
        elif name == "Debug Log File":
            self.channel.set_log(value)
        elif name in DEFAULTS:
            setattr(CONSTANTS, name, int(value))

    def load(self, name: str, path: str) -> None:
        # Some GUIs send every option before every game.
        if (version := version_of(path)) == self.loaded[name]:
            return
        if name == "BookFile":
            self.player.book = load_book(path, self.channel.notify)
        else:
            self.net = load_net(path, self.channel.notify)
            self.apply("Evaluator", self.values["Evaluator"])
        self.loaded[name] = version

    def drop_book(self) -> None:
        self.player.book = None
        self.loaded["BookFile"] = ()

    def pass_on(self) -> None:
        """The options that are only read."""
        player = self.player
        player.search = cast(SearchChoice, self.values["Search"])
        self.chess960[0] = self.is_on("UCI_Chess960")
        player.use_book = self.is_on("OwnBook")
        player.is_analysing = self.is_on("UCI_AnalyseMode")
        player.move_overhead = self.number("Move Overhead") / 1000
        player.level = self.number("Skill Level")
        if self.is_on("UCI_LimitStrength"):
            player.level = level_for_elo(self.number("UCI_Elo"))


def version_of(path: str) -> tuple[object, ...]:
    with contextlib.suppress(OSError, ValueError):
        status = os.stat(os.path.expanduser(path))
        return path, status.st_ino, status.st_size, status.st_mtime_ns
    return (path,)
