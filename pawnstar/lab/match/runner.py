"""Run a match: hand out its games, save each result, and stop when it is complete or decided.

Each table is a pair of engine processes that plays one game after another. All tables share one
event loop, since the referee has little to do but wait.
"""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Sequence

from pawnstar.lab.match.journal import Journal
from pawnstar.lab.match.openings import choose_openings
from pawnstar.lab.match.player import Player
from pawnstar.lab.match.records import Fault, GameRecord
from pawnstar.lab.match.referee import Game
from pawnstar.lab.match.report import final_report, progress_line
from pawnstar.lab.match.settings import Plan, Settings
from pawnstar.lab.match.standings import Standings
from pawnstar.system.text import counted, printable

# An engine that fails every time would otherwise keep the match going for ever.
MOST_REPLAYS = 5


class Match:
    def __init__(self, settings: Settings, plan: Plan, journal: Journal | None) -> None:
        self.settings = settings
        self.plan = plan
        self.journal = journal
        self.games_an_opening = 1 if settings.endings else 2
        wanted = plan.games and plan.games // self.games_an_opening
        self.openings, fingerprint = choose_openings(plan.positions, settings, wanted, journal)
        self.games = plan.games or len(self.openings)
        self.standings = Standings()
        for record in journal.resume(settings, fingerprint) if journal else []:
            self.standings.add(record)
        unplayed = [n for n in range(1, self.games + 1) if n not in self.standings.games]
        self.unplayed = iter(unplayed)
        self.tables = [
            [Player(engine, settings, plan.timeout) for engine in settings.engines]
            for _ in range(max(1, min(plan.concurrency, len(unplayed))))
        ]
        self.names: list[str] = []

    async def run(self) -> None:
        tasks: list[asyncio.Task[None]] = []
        try:
            await self.seat_players()
            self.announce()
            tasks = [asyncio.create_task(self.play_at(table)) for table in self.tables]
            for finished in asyncio.as_completed(tasks):
                await finished
                if self.standings.decided(self.settings.sprt):
                    break
        except asyncio.CancelledError:
            advice = " The same command resumes the match." if self.journal else ""
            print(f"\nInterrupted.{advice}")
            raise
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            players = [player for table in self.tables for player in table]
            await asyncio.gather(*(player.close(politely=True) for player in players))
            if self.names:
                print(f"\n{final_report(self.standings, self.names, self.settings)}", flush=True)

    async def seat_players(self) -> None:
        """Start every engine before any clock runs, so that loading one slows down no game."""
        for table in self.tables:
            for player in table:
                await player.start()
        self.names = [player.name for player in self.tables[0]]
        if self.names[0] == self.names[1]:
            self.names = [f"{self.names[0]} (first)", f"{self.names[1]} (second)"]
        for table in self.tables:
            table[0].name, table[1].name = self.names

    def announce(self) -> None:
        for name, engine in zip(self.names, self.settings.engines, strict=True):
            print(f"{name}: {engine.limits}{', pondering' if engine.ponder else ''}")
        for player in self.tables[0]:
            player.warn_if_interpreted()
        print(
            f"{'Up to ' if self.settings.sprt else ''}{counted(self.games, 'game')} from "
            f"{counted(len(self.openings), 'position')}, {len(self.tables)} at a time."
        )
        if (distinct := len(self.openings) * self.games_an_opening) < self.games:
            print(
                f"The positions come round again after game {distinct:,}. Engines that always "
                "play alike will repeat their games, and the result will look surer than it is."
            )
        if self.journal is None:
            print("The games are not saved: --out FOLDER keeps them.")
        else:
            played = counted(len(self.standings.games), "game")
            resuming = f", resuming after {played}" if self.standings.games else ""
            print(f"Saving to {printable(str(self.journal.folder))}{resuming}.")
        print(flush=True)

    async def play_at(self, table: Sequence[Player]) -> None:
        for number in self.unplayed:
            opening = self.openings[(number - 1) // self.games_an_opening % len(self.openings)]
            while number not in self.standings.games:
                if self.standings.decided(self.settings.sprt):
                    return
                for player in table:
                    await player.begin_game()
                record = await Game(number, opening, table, self.settings).play()
                # A game that ends just after the SPRT's decision must not undo it.
                if not self.standings.decided(self.settings.sprt):
                    self.keep(record)

    def keep(self, record: GameRecord) -> None:
        record.replayed = (
            record.forfeited_by is not None
            and self.settings.engines[record.forfeited_by].replay
            and record.ending != Fault.ILLEGAL_MOVE
            and self.standings.replays[record.number] < MOST_REPLAYS
        )
        if self.journal:
            self.journal.append(record)
        self.standings.add(record)
        if not self.plan.quiet:
            line = progress_line(record, self.standings, self.names, self.settings, self.games)
            print(line, flush=True)


def cancel_on_termination() -> None:
    if sys.platform != "win32" and (task := asyncio.current_task()):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def run_match(settings: Settings, plan: Plan) -> None:
    cancel_on_termination()
    with contextlib.ExitStack() as stack:
        journal = stack.enter_context(contextlib.closing(Journal(plan.out))) if plan.out else None
        await Match(settings, plan, journal).run()
