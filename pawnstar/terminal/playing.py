"""The loop of `pawnstar play`: hear the player, let the engine think, and save every change."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Final

from pawnstar.core.piece import Side, opponent
from pawnstar.engine import Engine
from pawnstar.interop.pgn.record import numbered
from pawnstar.search.limits import Limits
from pawnstar.terminal.displays import Screen, Transcript
from pawnstar.terminal.keyboard import Keyboard
from pawnstar.terminal.saving import GameFile
from pawnstar.terminal.scene import Scene
from pawnstar.terminal.thinking import Thinking
from pawnstar.values import Move, Outcome

TICK: Final = 0.1
WATCHING_PACE: Final = 0.4  # the least seconds a move, so that the eye can follow
CLOCK_MARGIN: Final = 0.2  # for drawing and saving, which the engine does not count
HINT_SECONDS: Final = 1
HELP: Final = """\
Type a move as e4, Nf3, exd5, O-O, e8=Q or g1f3, or one of these:
  help         this list
  moves        every legal move
  hint         what the engine would play, at full strength
  undo         take back your last move
  flip         turn the board round
  fen          the position as a FEN
  save [FILE]  say where the game is saved, or keep it in a new FILE
  resign       give up the game
  quit         leave; the game is saved after every move"""


class Sitting:
    """One person at one game. `human` is None when the engine plays both sides."""

    def __init__(
        self,
        scene: Scene,
        human: Side | None,
        engine: Engine,
        make_adviser: Callable[[], Engine],
        limits: Limits,
        file: GameFile,
        keyboard: Keyboard,
        display: Transcript,
    ) -> None:
        self.scene, self.game, self.human = scene, scene.game, human
        self.engine, self.make_adviser, self.limits = engine, make_adviser, limits
        self.file, self.keyboard, self.display = file, keyboard, display
        self.adviser: Engine | None = None
        self.thinking: Thinking | None = None
        self.waiting: deque[str] = deque()  # typed before their turn
        self.is_leaving = self.has_changed = self.is_unsaved = False
        self.commands: dict[str, Callable[[], None]] = {
            "help": lambda: display.say(*HELP.splitlines()),
            "?": lambda: display.say(*HELP.splitlines()),
            "moves": self.list_moves,
            "hint": self.hint,
            "undo": self.undo,
            "flip": self.flip,
            "fen": lambda: display.say(self.game.position.fen()),
            "resign": self.resign,
            "quit": self.leave,
            "exit": self.leave,
        }

    def run(self) -> None:
        self.game.begin_turn()
        try:
            while not self.is_leaving and not (self.human is None and self.game.outcome):
                self.step()
        finally:
            self.stop_thinking()
            if self.has_changed:  # a signal may have come between a move and its saving
                self.keep()
        self.draw(is_waiting=self.human is None)

    def step(self) -> None:
        if self.game.check_flag():
            self.stop_thinking()
            self.keep()
        elif self.is_engines_turn():
            self.think()
        else:
            self.draw(is_waiting=True)
            line = self.waiting.popleft() if self.waiting else self.listen(TICK)
            if line is not None:
                if self.game.check_flag():
                    self.keep()
                self.obey(line)

    def is_engines_turn(self) -> bool:
        return not self.game.outcome and self.game.position.side_to_move is not self.human

    def draw(self, is_waiting: bool) -> None:
        self.scene.status = self.status()
        self.display.draw(self.scene, is_waiting)

    def status(self) -> str:
        position, outcome = self.game.position, self.game.outcome
        if outcome:
            return f"{outcome}, {outcome.result}." + " Type undo or quit." * (
                self.human is not None
            )
        mover, check = position.side_to_move.name.title(), "Check! " * position.is_check()
        if self.is_engines_turn():
            return f"{check}{mover} is thinking."
        return f"{check}Your move, as {mover}."

    def listen(self, timeout: float) -> str | None:
        try:
            line = self.keyboard.next_line(timeout)
        except EOFError:
            # Watching needs no input, so only a typed Ctrl-D ends it.
            is_unheeded = self.human is None and not self.keyboard.is_terminal
            return None if is_unheeded else "quit"
        if line is not None:
            self.display.heard(line)
        return line

    def think(self) -> None:
        if self.thinking is None:
            self.thinking = Thinking(self.engine, self.game.position, self.engine_limits())
        move = self.thinking.move(TICK)
        self.scene.report = self.thinking.report() or self.scene.report
        if move:
            self.thinking = None
            if self.game.check_flag():
                self.keep()
            else:
                self.play_engines(move)
        else:
            self.draw(is_waiting=False)
        # A script's lines wait for the engine. A person's commands do not, but a move has to.
        if (self.keyboard.is_terminal or self.human is None) and not self.waiting:
            line = self.listen(0)
            if line is None:
                return
            word = line.strip().lower().partition(" ")[0]
            if self.human is None or (word != "hint" and word in (*self.commands, "save", "")):
                self.obey(line)
            else:
                self.waiting.append(line)

    def engine_limits(self) -> Limits:
        left = self.game.remaining(self.game.position.side_to_move)
        if self.game.control is None or left is None:
            return self.limits
        clock = max(0.0, left - CLOCK_MARGIN)
        return replace(self.limits, clock=clock, increment=self.game.control.increment)

    def play_engines(self, move: Move) -> None:
        position, report, began = self.game.position, self.scene.report, self.game.turn_began
        self.play(move)
        opinion = f" ({report.lines[0].advantage}, depth {report.depth})" if report else ""
        self.display.announce(f"Pawnstar plays {numbered(position, self.game.sans[-1])}{opinion}")
        if self.human is None and isinstance(self.display, Screen):
            self.draw(is_waiting=False)
            time.sleep(max(0.0, began + WATCHING_PACE - self.game.now()))
            self.game.begin_turn()

    def play(self, move: Move) -> None:
        self.has_changed = True
        self.game.play(move)
        self.keep()

    def stop_thinking(self) -> None:
        if self.thinking:
            self.thinking.abandon()
            self.thinking = None

    def keep(self) -> None:
        """A file that cannot be written is no reason to stop playing, and is mentioned once."""
        self.has_changed = True
        try:
            if (pgn := self.game.pgn()) != self.file.written:
                self.file.write(pgn)
        except ValueError as error:
            if not self.is_unsaved:
                self.display.say(f"The game is not being saved: {error}. Try save FILE.")
            self.is_unsaved = True
        else:
            self.is_unsaved = False

    def obey(self, line: str) -> None:
        word, _, rest = " ".join(line.split(maxsplit=1)).strip().partition(" ")
        try:
            if word.lower() == "save":
                self.save(rest)
            elif word.lower() in self.commands:
                if rest:
                    raise ValueError(f"{word} takes nothing after it")
                self.commands[word.lower()]()
            elif word:
                self.require_turn()
                position = self.game.position
                self.play(position.parse_move(line.strip()))
                self.display.announce(f"You play {numbered(position, self.game.sans[-1])}")
        except ValueError as error:
            is_no_move = "is not a move" in str(error)
            self.display.say(f"{error}." + " Type help for the commands." * is_no_move)

    def require_human(self) -> Side:
        if self.human is None:
            raise ValueError("The engine is playing both sides")
        return self.human

    def require_turn(self) -> None:
        self.require_human()
        if self.game.outcome:
            raise ValueError("The game is over")

    def list_moves(self) -> None:
        position = self.game.position
        sans = sorted(position.san(move) for move in position.legal_moves())
        self.display.say(" ".join(sans) or "There are no legal moves.")

    def hint(self) -> None:
        self.require_turn()
        self.adviser = self.adviser or self.make_adviser()
        position = self.game.position
        self.thinking = Thinking(self.adviser, position, replace(self.limits, time=HINT_SECONDS))
        try:
            move = None
            while move is None:
                move = self.thinking.move(TICK)
                self.scene.report = self.thinking.report() or self.scene.report
                self.draw(is_waiting=False)
        finally:
            self.stop_thinking()
        self.display.say(f"Hint: {position.san(move)}")

    def undo(self) -> None:
        human, game = self.require_human(), self.game
        is_humans_turn = game.position.side_to_move is human
        if game.outcome and not game.position.outcome():
            plies = 0  # only the resignation or the fallen flag
        elif (plies := 2 if is_humans_turn else 1) > len(game.sans):
            raise ValueError("You have no move to take back")
        self.stop_thinking()
        self.display.say(f"Took back {game.sans[-plies]}." if plies else "The game goes on.")
        game.undo(plies)
        self.scene.report = None
        self.keep()

    def flip(self) -> None:
        self.scene.bottom = opponent(self.scene.bottom)

    def save(self, name: str) -> None:
        file = self.file
        if name:
            path = Path(name.strip("\"'"))
            try:
                path = path.expanduser()
            except RuntimeError:
                raise ValueError(f"cannot write {path}: there is no such home folder") from None
            if path != file.path or not file.is_ours:
                file = GameFile(path)
        file.write(self.game.pgn())
        self.file, self.has_changed, self.is_unsaved = file, True, False
        self.display.say(f"Saved in {file.path}.")

    def resign(self) -> None:
        self.require_turn()
        self.stop_thinking()
        self.game.end(Outcome(opponent(self.require_human()), "resignation"))
        self.keep()

    def leave(self) -> None:
        self.is_leaving = True
