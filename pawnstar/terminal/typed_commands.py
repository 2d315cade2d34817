"""What a player can type: a move, or a command."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Final

from pawnstar.analysis.accuracy import pawns_for
from pawnstar.analysis.positions import LineReport
from pawnstar.analysis.review import Reviewer
from pawnstar.analysis.searches import USUAL_LIMITS
from pawnstar.core.piece import Side, opponent
from pawnstar.engine import Engine
from pawnstar.game.draw_offers import accepts
from pawnstar.game.engine_turn import EngineTurn
from pawnstar.game.game_file import GameFile
from pawnstar.interop.pgn.record import numbered
from pawnstar.interop.pgn.splitting import GameText
from pawnstar.notation.san import looks_like_move
from pawnstar.pages.review import review_heading
from pawnstar.search.limits import Limits
from pawnstar.system.text import quoted
from pawnstar.terminal.game_session import GameSession
from pawnstar.terminal.records import written_game
from pawnstar.values import Outcome

HINT_SECONDS: Final = 1
HELP: Final = """\
Type a move as e4, Nf3, exd5, O-O, e8=Q or g1f3, or one of these:
  moves        every legal move     flip     turn the board round
  undo         take back your move  fen      the position as a FEN
  draw         offer or accept one  resign   give up the game
  hint         what the engine would play, at full strength
  opinion      hide or show the engine's score and line
  review       make a web page that goes over the game
  save [FILE]  say where the game is saved, or keep it in a new FILE
  quit         leave; the game is saved after every move"""


class TypedCommands:
    """`make_adviser` gives an engine at full strength, and is not called before the first hint."""

    def __init__(
        self, session: GameSession, make_adviser: Callable[[], Engine], limits: Limits
    ) -> None:
        self.session, self.game, self.say = session, session.game, session.display.say
        self.adviser, self.hint_limits = cache(make_adviser), replace(limits, time=HINT_SECONDS)
        self.reviewer = Reviewer(USUAL_LIMITS, on_search=self.show_progress)
        self.page: GameFile | None = None
        self.actions: dict[str, Callable[[], None]] = {
            "help": self.help,
            "?": self.help,
            "moves": self.list_moves,
            "hint": self.hint,
            "undo": self.undo,
            "flip": self.flip,
            "fen": self.show_fen,
            "opinion": self.switch_opinion,
            "draw": self.offer_draw,
            "review": self.review,
            "resign": self.resign,
            "quit": self.leave,
            "exit": self.leave,
        }

    def needs_turn(self, line: str) -> bool:
        return line.strip().lower() in ("hint", "moves", "draw") or looks_like_move(line)

    def obey(self, line: str) -> None:
        line = line.strip()
        word, rest, *_ = [*line.split(maxsplit=1), "", ""]
        try:
            if word.lower() == "save":
                self.save(rest)
            elif word.lower() in self.actions:
                if rest:
                    raise ValueError(f"{word} takes nothing after it")
                self.actions[word.lower()]()
            elif looks_like_move(line):
                self.move(line)
            elif line:
                self.say(f"{quoted(line)} is not a move, such as e4 or Nf3. Type help for more.")
        except ValueError as error:
            self.say(f"{error}.")

    def require_human(self) -> Side:
        if self.session.human is None:
            raise ValueError("The engine is playing both sides")
        return self.session.human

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
            self.session.waiting.clear()  # they were meant to follow it
            raise
        self.session.play(move)
        self.session.display.announce(f"You play {numbered(position, self.game.sans[-1])}")

    def help(self) -> None:
        self.say(*HELP.splitlines())

    def list_moves(self) -> None:
        position = self.game.position
        sans = sorted(position.san(move) for move in position.legal_moves())
        self.say(" ".join(sans) or "There are no legal moves.")

    def hint(self) -> None:
        self.require_game()
        self.say(f"Hint: {self.game.position.san(self.advice().pv[0])}")

    def advice(self) -> LineReport:
        thinking = EngineTurn(self.adviser(), self.game.position, self.hint_limits)
        try:
            while self.session.watch(thinking) is None:
                pass
        finally:
            self.session.stop_thinking()
        assert self.session.scene.report is not None
        return self.session.scene.report.lines[0]

    def offer_draw(self) -> None:
        """It is weighed at full strength, since a low level's own scores are mostly noise."""
        self.require_game()
        position, side = self.game.position, opponent(self.require_human())
        is_offered = self.session.offers.standing_in is position
        if not (is_offered or accepts(pawns_for(side, self.advice().advantage), position)):
            self.say("Pawnstar declines the draw.")
        elif not self.session.flag_falls():
            self.end(Outcome(None, "agreement"))

    def switch_opinion(self) -> None:
        scene = self.session.scene
        scene.hides_opinion = not scene.hides_opinion
        self.say(f"The engine's opinion is {'hidden' if scene.hides_opinion else 'shown'}.")

    def review(self) -> None:
        session, game = self.session, self.game
        if not game.sans:
            raise ValueError("There are no moves to review")
        if game.control and not game.outcome:
            raise ValueError("The clocks are running; review the game when it is over")
        session.stop_thinking()
        session.display.announce("Reviewing the game...")
        self.adviser().new_game()
        _, element, _ = written_game(
            self.reviewer, "page", self.adviser(), GameText(1, 1, game.pgn())
        )
        beside = session.file.path or Path("review")
        self.page = self.page or GameFile(model=beside.with_suffix(".html"))
        self.page.write(review_heading() + element)
        self.say(f"The review is in {self.page.path}. Open it in a browser.")

    def show_progress(self, game: int, stage: str) -> None:
        self.session.scene.status = f"Reviewing: {stage}"
        self.session.display.draw(self.session.scene, is_waiting=False)

    def undo(self) -> None:
        human, game, session = self.require_human(), self.game, self.session
        if (plies := game.plies_to_take_back(human)) is None:
            raise ValueError("You have no move to take back")
        session.stop_thinking()
        session.waiting.clear()
        self.say(f"Took back {game.sans[-plies]}." if plies else "The game goes on.")
        game.undo(plies)
        session.scene.report = None
        session.keep()

    def flip(self) -> None:
        self.session.scene.bottom = opponent(self.session.scene.bottom)

    def show_fen(self) -> None:
        self.say(self.game.position.fen())

    def save(self, name: str) -> None:
        session, file = self.session, self.session.file
        if name:
            path = Path(name.strip("\"'"))
            try:
                path = path.expanduser()
            except RuntimeError:
                raise ValueError(f"cannot write {path}: there is no such home folder") from None
            if path != file.path:
                file = GameFile(path)
        if notice := file.write(self.game.pgn()):
            self.say(notice)
        if file is not session.file:
            session.file.give_up()
        file.is_named_by_us = file.is_named_by_us and not name
        session.file, session.has_changed, file.is_failing = file, True, False
        self.say(f"Saved in {file.path}.")

    def resign(self) -> None:
        self.require_game()
        self.end(Outcome(opponent(self.require_human()), "resignation"))

    def end(self, outcome: Outcome) -> None:
        self.session.stop_thinking()
        self.session.waiting.clear()
        self.game.end(outcome)
        self.session.keep()

    def leave(self) -> None:
        self.session.is_leaving = True
