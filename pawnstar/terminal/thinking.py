"""A search in the background, which the screen can watch and the player can cut short."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait

from pawnstar.analysis.positions import PositionReport, report_on
from pawnstar.engine import Engine
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.values import Move, Result


class Thinking:
    def __init__(self, engine: Engine, position: Position, limits: Limits) -> None:
        self.position, self.pawn_value = position, engine.pawn_value
        self.latest: Result | None = None
        self.stop = threading.Event()
        thread = ThreadPoolExecutor(1)
        self.search = thread.submit(
            engine.search, position, limits, on_progress=self.remember, stop=self.stop
        )
        thread.shutdown(wait=False)

    def remember(self, result: Result) -> None:
        self.latest = result

    def report(self) -> PositionReport | None:
        result = self.latest
        return report_on(self.position, result, self.pawn_value) if result else None

    def move(self, timeout: float) -> Move | None:
        """The choice, if it is made in time. Raises whatever the search raised."""
        if not wait([self.search], timeout).done:
            return None
        self.latest = self.search.result()
        return self.latest.best_move

    def abandon(self) -> None:
        self.stop.set()
        wait([self.search])
