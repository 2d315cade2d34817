"""The pages that take a while to make: a game's review, and the tree of a search."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from pawnstar.analysis.review import Review, Reviewer
from pawnstar.analysis.searches import USUAL_LIMITS
from pawnstar.analysis.tries import one_try
from pawnstar.core.flags import COMPILED
from pawnstar.core.score import MAX_PLY
from pawnstar.engine import Engine, choose_evaluator
from pawnstar.explain.page import page
from pawnstar.explain.tree import watch
from pawnstar.interop.pgn.splitting import GameText
from pawnstar.pages.review import review_heading, served_element, verdict
from pawnstar.position import Position
from pawnstar.search.choice import SearchChoice
from pawnstar.server.posts import Post

TREE_DEPTH: Final = 8 if COMPILED else 4
MOST_KEPT: Final = 50
WAITING: Final = '<p id="waiting">Reviewing the game. It takes some seconds.</p>\n'


@dataclass
class Report:
    """Of a game's PGN, or of a position."""

    subject: str | Position
    review: Review | None = None


class Reports:
    """They have an engine and a lock of their own, so that the board goes on meanwhile."""

    def __init__(self) -> None:
        self.busy = threading.Lock()
        self.kept: dict[int, Report] = {}

    @cached_property
    def engine(self) -> Engine:
        return Engine()

    def add(self, subject: str | Position) -> int:
        """Gives its number, which makes an address that a reload can come back to."""
        number = max(self.kept, default=0) + 1
        self.kept[number] = Report(subject)
        self.kept.pop(number - MOST_KEPT, None)
        return number

    def find(self, number: int) -> Report:
        if number not in self.kept:
            raise ValueError("that page is no longer kept; ask for it again on the board")
        return self.kept[number]

    def page(self, number: int) -> Iterator[str]:
        """In parts, so that a browser has something to show meanwhile."""
        report = self.find(number)
        if isinstance(report.subject, Position):
            choice = SearchChoice("modern", choose_evaluator("nnue", None, "modern"))
            with self.busy:
                tree = watch(report.subject, TREE_DEPTH, choice, plies=MAX_PLY)
            yield page(tree)
            return
        yield review_heading(is_served=True) + WAITING
        with self.busy:
            if report.review is None:
                self.engine.new_game()
                source = GameText(1, 1, report.subject)
                report.review = Reviewer(USUAL_LIMITS).review(self.engine, source)
        yield served_element(report.review)

    def judge(self, number: int, post: Post) -> dict[str, object]:
        if (review := self.find(number).review) is None:
            raise ValueError("that page is not a review")
        ply = post.whole("ply", 0, len(review.report.moves) - 1)
        move = review.positions[ply].parse_move(post.text("move"))
        with self.busy:
            tried = one_try(self.engine, review, ply, move, USUAL_LIMITS)
        return verdict(review.positions[ply], tried.report, tried.reply)

    def close(self) -> None:
        if "engine" in vars(self):
            self.engine.close()
