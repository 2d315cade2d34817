"""What a player can type: a move, or a command."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Final

from pawnstar.core.piece import Side, opponent
from pawnstar.engine import Engine
from pawnstar.interop.pgn.record import numbered
from pawnstar.notation.san import looks_like_move
from pawnstar.search.limits import Limits
from pawnstar.system.text import quoted
from pawnstar.terminal.saving import GameFile
from pawnstar.terminal.sitting import Sitting
from pawnstar.terminal.thinking import Thinking
from pawnstar.values import Outcome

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


class Orders:
    """`make_adviser` gives an engine at full strength, and is not called before the first hint."""

    def __init__(
        self, sitting: Sitting, make_adviser: Callable[[], Engine], limits: Limits
    ) -> None:
        self.sitting, self.game, self.say = sitting, sitting.game, sitting.display.say
        self.adviser, self.hint_limits = cache(make_adviser), replace(limits, time=HINT_SECONDS)
        self.commands: dict[str, Callable[[], None]] = {
            "help": self.help,
            "?": self.help,
            "moves": self.list_moves,
            "hint": self.hint,
            "undo": self.undo,
            "flip": self.flip,
            "fen": self.show_fen,
            "resign": self.resign,
            "quit": self.leave,
            "exit": self.leave,
        }

    def needs_turn(self, line: str) -> bool:
        return line.strip().lower() in ("hint", "moves") or looks_like_move(line)

    def obey(self, line: str) -> None:
        line = line.strip()
        word, rest, *_ = [*line.split(maxsplit=1), "", ""]
        try:
            if word.lower() == "save":
                self.save(rest)
            elif word.lower() in self.commands:
                if rest:
                    raise ValueError(f"{word} takes nothing after it")
                self.commands[word.lower()]()
            elif looks_like_move(line):
                self.move(line)
            elif line:
                self.say(f"{quoted(line)} is not a move, such as e4 or Nf3. Type help for more.")
        except ValueError as error:
            self.say(f"{error}.")

    def require_human(self) -> Side:
        if self.sitting.human is None:
            raise ValueError("The engine is playing both sides")
        return self.sitting.human

    def require_game(self) -> None:
        self.require_human()
        if self.game.outcome:
            raise ValueError("The game is over")

    def move(self, text: str) -> None:
        self.require_game()
        position = self.game.position
        try:
            move = position.parse_move(text)
        except ValueError:
            self.sitting.waiting.clear()  # they were meant to follow it
            raise
        self.sitting.play(move)
        self.sitting.display.announce(f"You play {numbered(position, self.game.sans[-1])}")

    def help(self) -> None:
        self.say(*HELP.splitlines())

    def list_moves(self) -> None:
        position = self.game.position
        sans = sorted(position.san(move) for move in position.legal_moves())
        self.say(" ".join(sans) or "There are no legal moves.")

    def hint(self) -> None:
        self.require_game()
        position = self.game.position
        thinking = Thinking(self.adviser(), position, self.hint_limits)
        try:
            while (move := self.sitting.watch(thinking)) is None:
                pass
        finally:
            self.sitting.stop_thinking()
        self.say(f"Hint: {position.san(move)}")

    def undo(self) -> None:
        human, game, sitting = self.require_human(), self.game, self.sitting
        is_humans_turn = game.position.side_to_move is human
        if game.outcome and not game.position.outcome():
            plies = 0  # only the resignation or the fallen flag
        elif (plies := 2 if is_humans_turn else 1) > len(game.sans):
            raise ValueError("You have no move to take back")
        sitting.stop_thinking()
        sitting.waiting.clear()
        self.say(f"Took back {game.sans[-plies]}." if plies else "The game goes on.")
        game.undo(plies)
        sitting.scene.report = None
        sitting.keep()

    def flip(self) -> None:
        self.sitting.scene.bottom = opponent(self.sitting.scene.bottom)

    def show_fen(self) -> None:
        self.say(self.game.position.fen())

    def save(self, name: str) -> None:
        sitting, file = self.sitting, self.sitting.file
        if name:
            path = Path(name.strip("\"'"))
            try:
                path = path.expanduser()
            except RuntimeError:
                raise ValueError(f"cannot write {path}: there is no such home folder") from None
            if path != file.path or not file.is_ours:
                file = GameFile(path)
        file.write(self.game.pgn())
        sitting.file, sitting.has_changed, sitting.is_unsaved = file, True, False
        self.say(f"Saved in {file.path}.")

    def resign(self) -> None:
        self.require_game()
        self.sitting.stop_thinking()
        self.sitting.waiting.clear()
        self.game.end(Outcome(opponent(self.require_human()), "resignation"))
        self.sitting.keep()

    def leave(self) -> None:
        self.sitting.is_leaving = True
