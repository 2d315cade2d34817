"""Playing a tuning run's pairs of games, with the match runner's referee."""

import asyncio
import random
import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Final

from pawnstar.lab.match.openings import Opening, choose_openings
from pawnstar.lab.match.player import Player
from pawnstar.lab.match.referee import Game
from pawnstar.lab.match.runner import cancel_on_termination
from pawnstar.lab.match.settings import MatchError, Plan, Settings
from pawnstar.lab.tune.spsa import Constant, Trial, learn, new_trial
from pawnstar.lab.tune.state import State
from pawnstar.system.files import OutputFile, starts_with

PAIRS_PER_SAVE: Final = 10
PAIRS_PER_REPORT: Final = 500
CONSTANT_NAME: Final = re.compile("[a-z_]+")  # no ordinary option is named so


class Tuning:
    def __init__(self, settings: Settings, plan: Plan, folder: Path, rate: float) -> None:
        self.settings, self.plan, self.rate = settings, plan, rate
        self.pairs = (plan.games or 0) // 2
        self.openings, fingerprint = choose_openings(plan.positions, settings, self.pairs)
        folder.mkdir(parents=True, exist_ok=True)
        self.file = OutputFile(folder / "tuning.json", starts_with(b'{\n "settings": '))
        self.state = State(asdict(settings) | {"openings": fingerprint, "rate": rate}, {})
        self.live: dict[str, Constant] = {}  # those of the state's that the engine has
        self.begun = 0

    async def run(self, wanted: re.Pattern[str]) -> None:
        cancel_on_termination()
        engine = self.settings.first
        engine = replace(engine, environment=engine.environment | {"PAWNSTAR_TUNE": "1"})
        tables = [
            [Player(engine, self.settings, self.plan.timeout) for _ in range(2)]
            for _ in range(self.plan.concurrency)
        ]
        tasks: list[asyncio.Task[None]] = []
        try:
            await tables[0][0].start()
            self.state.constants = constants_of(tables[0][0], wanted)
            self.state.settings["only"] = wanted.pattern
            protocol = tables[0][0].protocol
            assert protocol is not None
            self.state.resume(self.file.path, protocol.options)
            self.live = {
                name: each
                for name, each in self.state.constants.items()
                if name in protocol.options
            }
            for name, each in self.live.items():
                option = protocol.options[name]
                each.lowest, each.highest = option.min or 0, option.max or 0
            if not self.live:
                raise MatchError(f"there is no constant to tune whose name has {wanted.pattern!r}")
            if gone := sorted(self.state.constants.keys() - self.live.keys()):
                print(f"The engine no longer has these, which stay as they are: {', '.join(gone)}")
            tables[0][0].warn_if_interpreted()
            self.begun = self.state.pairs
            print(f"{len(self.live)} constants, from game {2 * self.begun + 1:,}")
            tasks = [asyncio.create_task(self.play_at(table)) for table in tables]
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await asyncio.gather(*(each.close(politely=True) for at in tables for each in at))
            if tasks:
                self.file.write(self.state.as_bytes())
                print(self.state.table(), flush=True)

    async def play_at(self, table: list[Player]) -> None:
        state = self.state
        while self.begun < self.pairs:
            number, self.begun = self.begun, self.begun + 1
            trial = new_trial(self.live, random.Random(f"{self.settings.seed} {number}"))
            opening = self.openings[number % len(self.openings)]
            lead = sum([await self.play(game, opening, table, trial) for game in (1, 2)])
            learn(self.live, trial, lead, self.rate, state.pairs / self.pairs)
            state.pairs += 1
            if state.pairs % PAIRS_PER_SAVE == 0:
                self.file.write(state.as_bytes())
            if state.pairs % PAIRS_PER_REPORT == 0 and not self.plan.quiet:
                print(f"{2 * state.pairs:,} of {2 * self.pairs:,} games", flush=True)

    async def play(self, game: int, opening: Opening, table: list[Player], trial: Trial) -> int:
        """1, 0 or -1 for the first engine."""
        for player, values in zip(table, (trial.first, trial.second), strict=True):
            await player.begin_game()
            assert player.protocol is not None
            await player.protocol.configure(values)
        record = await Game(game, opening, table, self.settings).play()
        for conduct in record.conduct:
            if conduct.fault:
                print(f"{conduct.fault}: {conduct.fault_detail}", flush=True)
        return record.half_points - 1


def constants_of(player: Player, wanted: re.Pattern[str]) -> dict[str, Constant]:
    assert player.protocol is not None
    constants = {}
    for name, option in player.protocol.options.items():
        # With no clock, nothing would hold the clock's constants in place.
        is_idle = name.startswith("clock_") and player.engine.limits.clock is None
        if CONSTANT_NAME.fullmatch(name) and wanted.search(name) and not is_idle:
            start = int(player.protocol.config[name] or 0)
            constants[name] = Constant(start, option.min or 0, option.max or 0, start)
    return constants
