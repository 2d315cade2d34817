"""A search in the background, which the screen can watch and the player can cut short."""

import threading

from pawnstar.analysis.positions import PositionReport, report_on
from pawnstar.analysis.searches import USUAL_LIMITS
from pawnstar.engine import Engine, full_strength, is_in_book, is_weakened
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.values import Move, Result


class EngineTurn:
    """It begins at the first `move`, when its owner has it in hand to `abandon` after a signal."""

    def __init__(
        self, engine: Engine, position: Position, limits: Limits, multipv: int = 1
    ) -> None:
        self.engine, self.position, self.limits, self.multipv = engine, position, limits, multipv
        self.is_from_book = is_in_book(engine, position, limits)
        self.opinion: Result | None = None
        self.choice: Move | None = None
        self.error: BaseException | None = None
        self.stop, self.done = threading.Event(), threading.Event()
        self.thread = threading.Thread(target=self.search)

    def search(self) -> None:
        """A level's own scores are wrong on purpose, so its opinion is a sound search's."""
        engine, position, is_sound = self.engine, self.position, not is_weakened(self.engine)
        try:
            on_progress = self.keep if is_sound else None
            result = engine.search(
                position, self.limits, multipv=self.multipv, on_progress=on_progress, stop=self.stop
            )
            self.choice = result.best_move
            if not is_sound:
                seconds = None if self.limits.clock is None else self.limits.clock / 100
                limits = Limits(nodes=USUAL_LIMITS.nodes, time=seconds)
                with full_strength(engine):
                    result = engine.search(position, limits, moves=result.pv[:1], stop=self.stop)
            self.keep(result)
        except BaseException as error:
            self.error = error
        self.done.set()

    def keep(self, result: Result) -> None:
        self.opinion = result

    def report(self) -> PositionReport | None:
        return report_on(self.position, self.opinion) if self.opinion else None

    def move(self, timeout: float) -> Move | None:
        """The choice, if it is made in time. Raises whatever the search raised."""
        if self.thread.ident is None:
            self.thread.start()
        if not self.done.wait(timeout):
            return None
        if self.error:
            raise self.error
        return self.choice

    def abandon(self) -> None:
        self.stop.set()
        if self.thread.ident is not None:
            self.done.wait()
