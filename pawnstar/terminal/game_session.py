"""One person at one game: what the loop and the typed commands both act on."""

from collections import deque
from typing import Final

from pawnstar.core.piece import Side
from pawnstar.game.draw_offers import Offers
from pawnstar.game.engine_turn import EngineTurn
from pawnstar.game.game_file import GameFile
from pawnstar.system.text import printable
from pawnstar.terminal.displays import Transcript
from pawnstar.terminal.scene import Scene
from pawnstar.values import Move

TICK: Final = 0.1  # seconds between looks at the clocks, the keyboard and the search


class GameSession:
    """`human` is None when the engine plays both sides."""

    def __init__(
        self, scene: Scene, human: Side | None, file: GameFile, display: Transcript
    ) -> None:
        self.scene, self.game, self.human = scene, scene.game, human
        self.file, self.display = file, display
        self.thinking: EngineTurn | None = None
        self.offers = Offers()
        self.waiting: deque[str] = deque()  # lines typed before their turn
        self.is_leaving = self.has_changed = False

    def is_engines_turn(self) -> bool:
        return not self.game.outcome and self.game.position.side_to_move is not self.human

    def draw(self, is_waiting: bool) -> None:
        self.scene.status = self.status()
        self.display.draw(self.scene, is_waiting)

    def status(self) -> str:
        position, outcome = self.game.position, self.game.outcome
        if outcome:
            advice = "" if self.human is None else " Type review, undo or quit."
            return f"{outcome}, {outcome.result}.{advice}"
        mover, check = position.side_to_move.name.title(), "Check! " * position.is_check()
        if not self.is_engines_turn():
            offer = " Type draw to accept a draw." * (self.offers.standing_in is position)
            return f"{check}Your move, as {mover}.{offer}"
        queue = f" Next: {printable(', '.join(self.waiting))}" if self.waiting else ""
        return f"{check}{mover} is thinking.{queue}"

    def watch(self, thinking: EngineTurn) -> Move | None:
        """Follow a search for a tick, and give its move if it has ended."""
        self.thinking = thinking
        move = thinking.move(TICK)
        if report := thinking.report():
            self.scene.report, self.scene.is_from_book = report, thinking.is_from_book
        if move:
            self.thinking = None
        else:
            self.draw(is_waiting=False)
        return move

    def stop_thinking(self) -> None:
        if self.thinking:
            self.thinking.abandon()
            self.thinking = None

    def flag_falls(self) -> bool:
        """End the game if the mover's time has just run out."""
        if has_fallen := self.game.check_flag():
            self.stop_thinking()
            self.keep()
        return has_fallen

    def play(self, move: Move) -> None:
        self.has_changed = True
        self.game.play(move)
        self.keep()

    def keep(self) -> None:
        self.has_changed = True
        if notice := self.file.keep(self.game.pgn()):
            self.display.say(notice + " Try save FILE." * self.file.is_failing)
