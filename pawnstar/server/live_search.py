"""The search that follows the analysis board, and its settings."""

import os
from dataclasses import asdict, dataclass, replace
from typing import Final

from pawnstar.analysis.positions import advantage
from pawnstar.engine import Engine
from pawnstar.game.engine_turn import EngineTurn
from pawnstar.pages.steps import opinion
from pawnstar.position import Position
from pawnstar.search.limits import Limits
from pawnstar.search.parallel.thread_pool import DEFAULT_HASH
from pawnstar.server.news import News
from pawnstar.server.posts import Post
from pawnstar.values import Result

MOST_LINES: Final = 5
MOST_HASH: Final = 4096
PLIES_SHOWN: Final = 12


@dataclass(frozen=True)
class Settings:
    threads: int
    tables: bool
    hash: int = DEFAULT_HASH
    lines: int = 3
    running: bool = True


class LiveSearch:
    """Only the command line names the `syzygy` folders. The page may switch them off and on."""

    def __init__(self, news: News, threads: int, syzygy: str | None) -> None:
        self.news, self.syzygy = news, syzygy
        self.most_threads = max(threads, os.cpu_count() or 1)
        self.settings = Settings(threads, bool(syzygy))
        self.engine = self.engine_for(self.settings)
        self.turn: EngineTurn | None = None
        self.position: Position | None = None
        self.shown: Result | None = None
        self.show_settings()

    def engine_for(self, settings: Settings) -> Engine:
        syzygy = self.syzygy if settings.tables else None
        return Engine(threads=settings.threads, hash_megabytes=settings.hash, syzygy=syzygy)

    def configure(self, post: Post) -> None:
        old = self.settings
        new = Settings(
            post.whole("threads", 1, self.most_threads),
            post.switch("tables") and bool(self.syzygy),
            post.whole("hash", 1, MOST_HASH),
            post.whole("lines", 1, MOST_LINES),
            post.switch("running"),
        )
        self.stop()
        if replace(new, lines=old.lines, running=old.running) != old:
            engine = self.engine_for(new)
            self.engine.close()
            self.engine = engine
        self.settings = new
        self.show_settings()

    def show_settings(self) -> None:
        most = {"threads": self.most_threads, "hash": MOST_HASH, "lines": MOST_LINES}
        shown = {"values": asdict(self.settings), "most": most, "hasTables": bool(self.syzygy)}
        self.news.publish("settings", shown)

    def follow(self, position: Position, is_wanted: bool) -> None:
        """Called again and again. Equal positions may differ in their past, so it is by `is`."""
        if position is not self.position:
            self.stop()
            self.position = position
            self.news.publish("lines", None)
        if not (is_wanted and self.settings.running):
            self.stop()
            return
        self.turn = self.turn or EngineTurn(self.engine, position, Limits(), self.settings.lines)
        self.turn.move(0)
        if (result := self.turn.opinion) and result is not self.shown:
            self.shown, mover = result, position.side_to_move
            shown = {
                "fen": position.fen(),
                "lines": [
                    opinion(position, advantage(line.score, mover), line.pv[:PLIES_SHOWN])
                    for line in result.lines
                ],
                "depth": result.depth,
                "nodes": result.nodes,
                "seconds": result.time,
            }
            self.news.publish("lines", shown)

    def stop(self) -> None:
        if self.turn:
            self.turn.abandon()
            self.turn = None

    def close(self) -> None:
        self.stop()
        self.engine.close()
