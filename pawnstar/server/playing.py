"""The game against the engine."""

import random
from dataclasses import asdict
from typing import Final

from pawnstar.analysis.accuracy import pawns_for
from pawnstar.core.piece import Side, opponent
from pawnstar.engine import Engine
from pawnstar.game.draw_offers import Offers, accepts
from pawnstar.game.engine_turn import EngineTurn
from pawnstar.game.game_file import GameFile
from pawnstar.game.live_game import LiveGame
from pawnstar.game.players import Strength
from pawnstar.game.time_control import clock_text
from pawnstar.pages.steps import legal_steps, opinion, steps
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.server.news import News
from pawnstar.values import Move, Outcome

A_SECOND: Final = Limits(time=1)


class Playing:
    def __init__(
        self, news: News, game: LiveGame, human: Side, strength: Strength, file: GameFile
    ) -> None:
        self.news, self.game, self.human, self.file = news, game, human, file
        self.engine = Engine(book=True, **asdict(strength))
        self.adviser: Engine | None = None  # at full strength, for hints and offers of a draw
        self.thinking: EngineTurn | None = None
        self.offers = Offers()
        self.is_draw_offered = self.has_moved = False
        self.steps = steps(game.record.start, [ply.move for ply in game.record.plies])
        self.news.publish("opinion", None)
        self.show()

    def is_humans_turn(self) -> bool:
        return not self.game.outcome and self.game.position.side_to_move is self.human

    def tick(self) -> None:
        """Look at the clocks and at the search."""
        game = self.game
        self.check_flag()
        if not (game.outcome or self.is_humans_turn() or self.thinking):
            limits = game.budget(Limits() if game.control else A_SECOND)
            self.thinking = EngineTurn(self.engine, game.position, limits)
        if self.thinking and (move := self.thinking.move(0)):
            report, self.thinking = self.thinking.report(), None
            assert report is not None
            best = report.lines[0]
            lead = pawns_for(opponent(self.human), best.advantage)
            if not self.is_humans_turn():
                self.news.publish("opinion", opinion(game.position, best.advantage, best.pv))
                self.offers.consider(lead, game.position.play(move))
                self.play(move)
            elif not self.is_draw_offered:
                self.show(hint=move)
            elif accepts(lead, game.position):
                self.end(Outcome(None, "agreement"))
            else:
                self.news.tell("Pawnstar declines the draw.")
                self.show()
        times = map(game.remaining, Side)
        self.news.publish("clocks", ["" if each is None else clock_text(each) for each in times])

    def check_flag(self) -> None:
        if self.game.check_flag():
            self.changed()

    def require_turn(self) -> None:
        self.check_flag()
        if not self.is_humans_turn():
            raise ValueError("the game is over" if self.game.outcome else "it is Pawnstar's move")

    def move(self, text: str) -> None:
        self.require_turn()
        self.play(self.game.position.parse_move(text))

    def play(self, move: Move) -> None:
        self.has_moved = True
        self.steps = self.steps + steps(self.game.position, [move])
        self.game.play(move)
        self.changed()

    def hint(self) -> None:
        self.consult(is_draw_offered=False)

    def offer_draw(self) -> None:
        if self.is_humans_turn() and self.offers.standing_in == self.game.position:
            self.end(Outcome(None, "agreement"))
        else:
            self.consult(is_draw_offered=True)

    def consult(self, is_draw_offered: bool) -> None:
        self.require_turn()
        self.stop_thinking()
        self.adviser, self.is_draw_offered = self.adviser or Engine(), is_draw_offered
        self.thinking = EngineTurn(self.adviser, self.game.position, A_SECOND)
        self.show()

    def take_back(self) -> None:
        if (plies := self.game.plies_to_take_back(self.human)) is None:
            raise ValueError("you have no move to take back")
        self.game.undo(plies)
        self.steps = self.steps[: len(self.game.sans)]
        self.news.publish("opinion", None)
        self.changed()

    def resign(self) -> None:
        if self.game.outcome:
            raise ValueError("the game is over")
        self.end(Outcome(opponent(self.human), "resignation"))

    def end(self, outcome: Outcome) -> None:
        self.game.end(outcome)
        self.changed()

    def changed(self) -> None:
        self.stop_thinking()
        if notice := self.file.keep(self.game.pgn()):
            self.news.tell(notice)
        self.show()

    def stop_thinking(self) -> None:
        if self.thinking:
            self.thinking.abandon()
            self.thinking = None

    def show(self, hint: Move | None = None) -> None:
        game, is_humans_turn = self.game, self.is_humans_turn()
        shown = {
            "fen": game.record.start.fen(),
            "steps": self.steps,
            "legal": legal_steps(game.position) if is_humans_turn else [],
            "human": self.human.value,
            "mover": None if game.outcome else game.position.side_to_move.value,
            "names": [game.record.tags[side.name.title()] for side in Side],
            "opening": game.opening,
            "status": self.status(hint),
            "hint": hint and steps(game.position, [hint])[0],
            "canTakeBack": game.plies_to_take_back(self.human) is not None,
            "file": self.file.written and str(self.file.path),
            "isUnsaved": self.file.is_failing,
        }
        self.news.publish("game", shown)

    def status(self, hint: Move | None) -> str:
        position, outcome = self.game.position, self.game.outcome
        if outcome:
            return f"{outcome}, {outcome.result}."
        if not self.is_humans_turn():
            return "Pawnstar is thinking."
        if self.thinking:
            return f"Pawnstar is {'weighing your offer' if self.is_draw_offered else 'looking'}."
        offer = " Pawnstar offers a draw." * (self.offers.standing_in == position)
        advice = f" Hint: {position.san(hint)}." if hint else ""
        return f"{'Check! ' * position.is_check()}Your move.{offer}{advice}"

    def close(self) -> None:
        self.stop_thinking()
        if self.has_moved:  # a signal may have come between a move and its saving
            self.file.keep(self.game.pgn())
        for engine in filter(None, (self.engine, self.adviser)):
            engine.close()


def chess960_start() -> Position:
    """Any of the 960: the bishops are on different colours, and the king is between the rooks."""
    while True:
        men = "".join(random.sample("rnbqkbnr", 8))
        if (men.find("b") + men.rfind("b")) % 2 and men.find("r") < men.find("k") < men.rfind("r"):
            return Position(
                f"{men}/{'p' * 8}/8/8/8/8/{'P' * 8}/{men.upper()} w KQkq", chess960=True
            )
