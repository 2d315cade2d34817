"""The loop of `pawnstar play`: whose turn it is, and who is heard meanwhile."""

import time
from dataclasses import dataclass
from typing import Final

from pawnstar.analysis.accuracy import pawns_for
from pawnstar.engine import Engine
from pawnstar.game.engine_turn import EngineTurn
from pawnstar.interop.pgn.record import numbered
from pawnstar.search.limits import Limits
from pawnstar.terminal.displays import Screen
from pawnstar.terminal.game_session import TICK, GameSession
from pawnstar.terminal.keyboard import Keyboard
from pawnstar.terminal.typed_commands import TypedCommands
from pawnstar.values import Move

WATCHING_PACE: Final = 0.4  # the least seconds a move, so that the eye can follow


@dataclass(frozen=True)
class Turns:
    session: GameSession
    commands: TypedCommands
    keyboard: Keyboard
    engine: Engine
    limits: Limits

    def run(self) -> None:
        session = self.session
        is_watching = session.human is None
        session.game.begin_turn()
        try:
            while not session.is_leaving and not (is_watching and session.game.outcome):
                session.flag_falls()
                if session.is_engines_turn():
                    self.think()
                    self.listen_meanwhile()
                elif not is_watching:
                    self.wait_for_person()
        finally:
            session.stop_thinking()
            if session.has_changed:  # a signal may have come between a move and its saving
                session.keep()
        session.draw(is_waiting=is_watching)

    def wait_for_person(self) -> None:
        session = self.session
        session.draw(is_waiting=True)
        line = session.waiting.popleft() if session.waiting else self.listen(TICK)
        if line is not None:
            session.flag_falls()
            self.commands.obey(line)

    def listen_meanwhile(self) -> None:
        """A script's lines wait for the engine. A person's commands do not, but a move has to."""
        session = self.session
        is_heard = self.keyboard.is_terminal or session.human is None
        if not is_heard or (line := self.listen(0)) is None:
            return
        if session.human is not None and self.commands.needs_turn(line):
            session.waiting.append(line.strip())
        else:
            self.commands.obey(line)

    def listen(self, timeout: float) -> str | None:
        try:
            line = self.keyboard.next_line(timeout)
        except EOFError:
            # Watching needs no input, so only a typed Ctrl-D ends it.
            is_unheeded = self.session.human is None and not self.keyboard.is_terminal
            return None if is_unheeded else "quit"
        if line is not None:
            self.session.display.heard(line)
        return line

    def think(self) -> None:
        session = self.session
        position, limits = session.game.position, session.game.budget(self.limits)
        move = session.watch(session.thinking or EngineTurn(self.engine, position, limits))
        if move and not session.flag_falls():
            self.play(move)

    def play(self, move: Move) -> None:
        session, game = self.session, self.session.game
        position, report, began = game.position, session.scene.report, game.turn_began
        session.play(move)
        opinion = f" ({report.lines[0].advantage}, {session.scene.basis()})" if report else ""
        opinion *= not session.scene.hides_opinion
        session.display.announce(f"Pawnstar plays {numbered(position, game.sans[-1])}{opinion}")
        if report and session.human is not None:
            lead = pawns_for(position.side_to_move, report.lines[0].advantage)
            if session.offers.consider(lead, game.position):
                session.display.say("Pawnstar offers a draw.")
        if session.human is None and isinstance(session.display, Screen):
            session.draw(is_waiting=False)
            time.sleep(max(0.0, began + WATCHING_PACE - game.now()))
            game.begin_turn()
