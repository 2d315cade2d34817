"""The loop of `pawnstar play`: whose turn it is, and who is heard meanwhile."""

import time
from dataclasses import dataclass, replace
from typing import Final

from pawnstar.analysis.accuracy import pawns_for
from pawnstar.engine import Engine
from pawnstar.interop.pgn.record import numbered
from pawnstar.search.limits import Limits
from pawnstar.terminal.displays import Screen
from pawnstar.terminal.keyboard import Keyboard
from pawnstar.terminal.orders import Orders
from pawnstar.terminal.sitting import TICK, Sitting
from pawnstar.terminal.thinking import Thinking
from pawnstar.values import Move

WATCHING_PACE: Final = 0.4  # the least seconds a move, so that the eye can follow
CLOCK_MARGIN: Final = 0.2  # for drawing and saving, which the engine does not count


@dataclass(frozen=True)
class Turns:
    sitting: Sitting
    orders: Orders
    keyboard: Keyboard
    engine: Engine
    limits: Limits

    def run(self) -> None:
        sitting = self.sitting
        is_watching = sitting.human is None
        sitting.game.begin_turn()
        try:
            while not sitting.is_leaving and not (is_watching and sitting.game.outcome):
                sitting.flag_falls()
                if sitting.is_engines_turn():
                    self.think()
                    self.listen_meanwhile()
                elif not is_watching:
                    self.wait_for_person()
        finally:
            sitting.stop_thinking()
            if sitting.has_changed:  # a signal may have come between a move and its saving
                sitting.keep()
        sitting.draw(is_waiting=is_watching)

    def wait_for_person(self) -> None:
        sitting = self.sitting
        sitting.draw(is_waiting=True)
        line = sitting.waiting.popleft() if sitting.waiting else self.listen(TICK)
        if line is not None:
            sitting.flag_falls()
            self.orders.obey(line)

    def listen_meanwhile(self) -> None:
        """A script's lines wait for the engine. A person's commands do not, but a move has to."""
        sitting = self.sitting
        is_heard = self.keyboard.is_terminal or sitting.human is None
        if not is_heard or (line := self.listen(0)) is None:
            return
        if sitting.human is not None and self.orders.needs_turn(line):
            sitting.waiting.append(line.strip())
        else:
            self.orders.obey(line)

    def listen(self, timeout: float) -> str | None:
        try:
            line = self.keyboard.next_line(timeout)
        except EOFError:
            # Watching needs no input, so only a typed Ctrl-D ends it.
            is_unheeded = self.sitting.human is None and not self.keyboard.is_terminal
            return None if is_unheeded else "quit"
        if line is not None:
            self.sitting.display.heard(line)
        return line

    def think(self) -> None:
        sitting = self.sitting
        position = sitting.game.position
        move = sitting.watch(sitting.thinking or Thinking(self.engine, position, self.budget()))
        if move and not sitting.flag_falls():
            self.play(move)

    def budget(self) -> Limits:
        game = self.sitting.game
        left = game.remaining(game.position.side_to_move)
        if game.control is None or left is None:
            return self.limits
        clock = max(0.0, left - CLOCK_MARGIN)
        period, moves_to_go = game.control.at(game.position.move_number)
        return replace(
            self.limits, clock=clock, increment=period.increment, moves_to_go=moves_to_go
        )

    def play(self, move: Move) -> None:
        sitting, game = self.sitting, self.sitting.game
        position, report, began = game.position, sitting.scene.report, game.turn_began
        sitting.play(move)
        opinion = f" ({report.lines[0].advantage}, {sitting.scene.basis()})" if report else ""
        opinion *= not sitting.scene.hides_opinion
        sitting.display.announce(f"Pawnstar plays {numbered(position, game.sans[-1])}{opinion}")
        if report and sitting.human is not None:
            lead = pawns_for(position.side_to_move, report.lines[0].advantage)
            if sitting.offers.consider(lead, game.position):
                sitting.display.say("Pawnstar offers a draw.")
        if sitting.human is None and isinstance(sitting.display, Screen):
            sitting.draw(is_waiting=False)
            time.sleep(max(0.0, began + WATCHING_PACE - game.now()))
            game.begin_turn()
