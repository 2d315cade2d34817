"""What setting each option does to the player. One that fails leaves everything as it was."""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from pawnstar.evaluation.choice import EvaluatorChoice
from pawnstar.search.choice import SearchChoice, SearchName
from pawnstar.search.modern.constants import CONSTANTS
from pawnstar.search.modern.tuning import DEFAULTS
from pawnstar.search.techniques import parse_names
from pawnstar.system.files import version_of
from pawnstar.system.text import quoted
from pawnstar.thinking.assets import Nets, load_book
from pawnstar.thinking.levels import level_for_elo
from pawnstar.thinking.player import Player
from pawnstar.thinking.user_evaluation import Evaluation, UserEvaluation
from pawnstar.uci.channel import Channel
from pawnstar.uci.options import declare_options, default_threads


class Settings:
    def __init__(self, channel: Channel, evaluation: Evaluation) -> None:
        self.channel = channel
        self.custom = UserEvaluation(evaluation) if callable(evaluation) else None
        self.options = declare_options("custom" if callable(evaluation) else evaluation)
        self.values = {option.name: option.default for option in self.options.values()}
        self.has_named_search = False
        self.nets = Nets(channel.notify, looks_around=True)
        self.nets.choose(None)
        self.player = Player(self.choice(), self.number("Hash"), channel.notify)
        self.player.book = load_book(None, channel.notify, looks_around=True)
        self.loaded = {"EvalFile": identity(""), "BookFile": identity("")}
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

    def choice(self, changed: Mapping[str, str] = {}) -> SearchChoice:
        """The search that the options describe, or would if these were changed."""
        values = {**self.values, **changed}
        name = cast(SearchName, values["Search"])
        evaluator: EvaluatorChoice = "classical"
        if values["Evaluator"] == "nnue":
            evaluator = self.nets.of(name)
        elif values["Evaluator"] == "custom" and self.custom is not None:
            evaluator = self.custom
        return SearchChoice(name, evaluator, parse_names(values["Without"]))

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
        player, pool = self.player, self.player.pool
        if name == "Hash":
            pool.resize(int(value), pool.threads)
            player.new_game()
        elif name == "Clear Hash":
            player.new_game()
        elif name == "Threads":
            if self.custom is not None and int(value) > 1:
                raise ValueError("an engine started with an evaluation file uses one thread")
            pool.resize(pool.megabytes, int(value))
        elif name in ("Search", "Evaluator", "Without"):
            pool.choose(self.choice({name: value}))
            self.has_named_search |= name == "Search"
        elif name in self.loaded:
            self.load(name, value)
        elif name == "SyzygyPath":
            player.set_tablebase(value, self.channel.notify)
        elif name == "Debug Log File":
            self.channel.set_log(value)
        elif name in DEFAULTS:
            setattr(CONSTANTS, name, int(value))

    def load(self, name: str, path: str) -> None:
        # Some GUIs send every option before every game.
        if (version := identity(path)) == self.loaded[name]:
            return
        if name == "BookFile":
            self.player.book = load_book(path, self.channel.notify, looks_around=True)
        else:
            self.nets.choose(path)
            self.player.pool.choose(self.choice())
        self.loaded[name] = version

    def drop_book(self) -> None:
        self.player.book = None
        self.loaded["BookFile"] = ()

    def pass_on(self) -> None:
        """The options that are only read."""
        player = self.player
        player.move_overhead = self.number("Move Overhead") / 1000
        player.level = self.number("Skill Level")
        if self.is_on("UCI_LimitStrength"):
            player.level = level_for_elo(self.number("UCI_Elo"))
        if self.custom is not None:
            self.custom.chess960 = self.is_on("UCI_Chess960")


def identity(path: str) -> tuple[object, ...]:
    with contextlib.suppress(OSError, ValueError):
        return path, version_of(Path(os.path.expanduser(path)))
    return (path,)
