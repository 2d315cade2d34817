"""A search in the background, which the screen can watch and the player can cut short."""

import threading

from pawnstar.analysis.positions import PositionReport, report_on
from pawnstar.engine import Engine, is_in_book
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.values import Move, Result


class Thinking:
    """It begins at the first `move`, when its owner has it in hand to `abandon` after a signal."""

    def __init__(self, engine: Engine, position: Position, limits: Limits) -> None:
        self.engine, self.position, self.limits = engine, position, limits
        self.is_from_book = is_in_book(engine, position, limits)
        self.latest: Result | None = None
        self.error: BaseException | None = None
        self.stop, self.done = threading.Event(), threading.Event()
        self.thread = threading.Thread(target=self.search)

    def search(self) -> None:
        try:
            self.latest = self.engine.search(
                self.position, self.limits, on_progress=self.remember, stop=self.stop
            )
        except BaseException as error:
            self.error = error
        self.done.set()

    def remember(self, result: Result) -> None:
        self.latest = result

    def report(self) -> PositionReport | None:
        result = self.latest
        return report_on(self.position, result, self.engine.pawn_value) if result else None

    def move(self, timeout: float) -> Move | None:
        """The choice, if it is made in time. Raises whatever the search raised."""
        if self.thread.ident is None:
            self.thread.start()
        if not self.done.wait(timeout):
            return None
        if self.error:
            raise self.error
        return self.latest.best_move if self.latest else None

    def abandon(self) -> None:
        self.stop.set()
        if self.thread.ident is not None:
            self.done.wait()
