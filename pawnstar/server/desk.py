"""All that the server holds, and what the page can ask of it."""

from collections.abc import Callable
from typing import Final

from pawnstar.core.piece import Side
from pawnstar.game.game_file import GameFile
from pawnstar.game.live_game import LiveGame, new_record
from pawnstar.game.players import Strength, human_side, name_players
from pawnstar.game.time_control import TimeControl, chosen_control
from pawnstar.interop.pgn.record import Game
from pawnstar.interop.pgn.splitting import MAX_GAME_SIZE
from pawnstar.position import Position
from pawnstar.server.analysing import Analysing
from pawnstar.server.live_search import LiveSearch
from pawnstar.server.loading import Entry, entries_in
from pawnstar.server.news import News
from pawnstar.server.playing import Playing, chess960_start
from pawnstar.server.posts import Post
from pawnstar.server.reports import Reports
from pawnstar.thinking.levels import FULL_STRENGTH, elo_for_level

TICK: Final = 0.02  # seconds between looks at the clocks and the searches


class Desk:
    """Every method is called with the lock of its `news` held."""

    def __init__(self, threads: int, syzygy: str | None, chess960: bool) -> None:
        self.news, self.chess960 = News(), chess960
        self.playing: Playing | None = None
        self.entries: list[Entry] = []
        self.reports = Reports()
        with self.news.lock:
            self.search = LiveSearch(self.news, threads, syzygy)
            self.analysing = Analysing(self.news, Game({}, Position(chess960=chess960)))
            self.news.publish("levels", [*map(elo_for_level, range(FULL_STRENGTH + 1))])
            self.show_mode("play")

    def tick(self) -> None:
        is_wanted = self.mode == "analyse" and not self.reports.busy.locked()
        self.search.follow(self.analysing.node.position, is_wanted and self.news.is_watched())
        if self.playing and self.news.last_asked is None:
            self.playing.game.begin_turn()  # a resumed game's clock waits for its page
        elif self.playing:
            self.playing.tick()

    def act(self, post: Post) -> None:
        analysing = self.analysing
        actions: dict[str, Callable[[], object]] = {
            "mode": lambda: self.show_mode(
                post.choice("to", {"play": "play", "analyse": "analyse"})
            ),
            "new game": lambda: self.new_game(post),
            "play": lambda: self.game().move(post.text("move")),
            "take back": lambda: self.game().take_back(),
            "hint": lambda: self.game().hint(),
            "draw": lambda: self.game().offer_draw(),
            "resign": lambda: self.game().resign(),
            "analyse the game": lambda: self.paste(self.game().game.pgn()),
            "paste": lambda: self.paste(post.text("text")),
            "choose": lambda: self.choose(
                self.entries, post.whole("entry", 0, len(self.entries) - 1)
            ),
            "move": lambda: analysing.move(post.text("move")),
            "step": lambda: analysing.go_to(post.choice("to", analysing.neighbours())),
            "go": lambda: analysing.go_to(
                analysing.nodes[post.whole("node", 0, len(analysing.nodes) - 1)]
            ),
            "delete": analysing.delete,
            "settings": lambda: self.search.configure(post),
        }
        self.news.forget("notice")  # or a reload would bring it up again
        post.choice("action", actions)()
        self.tick()

    def show_mode(self, mode: str) -> None:
        self.mode = mode
        self.news.publish("mode", mode)

    def game(self) -> Playing:
        if self.playing is None:
            raise ValueError("no game has begun")
        return self.playing

    def new_game(self, post: Post) -> None:
        here = self.analysing.node.position
        here = Position(here.fen(), chess960=here.chess960)  # a new game has no past
        starts = {"usual": Position(), "chess960": chess960_start(), "analysis": here}
        record = new_record(post.choice("start", starts))
        if outcome := record.start.outcome():
            raise ValueError(f"that game is over already: {outcome}")
        colour = post.choice("side", {name: name for name in ("white", "black", "random")})
        strength = Strength(post.whole("level", 0, FULL_STRENGTH))
        control = TimeControl.from_minutes(clock) if (clock := post.text("clock").strip()) else None
        self.begin(record, human_side(record, colour), strength, control, GameFile())

    def begin(
        self,
        record: Game,
        human: Side,
        strength: Strength,
        control: TimeControl | None,
        file: GameFile,
    ) -> None:
        name_players(record, human, strength)
        notices = list[str]()
        control = chosen_control(control, record, notices)
        if self.playing:
            self.playing.close()
        self.playing = Playing(self.news, LiveGame(record, control), human, strength, file)
        self.playing.game.begin_turn()  # making the engine was not the mover's time
        self.tell(notices)
        self.show_mode("play")

    def paste(self, text: str) -> None:
        if len(text) > MAX_GAME_SIZE:
            raise ValueError("the text is over the limit of 1 MiB")
        notices = list[str]()
        self.choose(entries_in(text.splitlines(), self.chess960, notices.append), 0, notices)

    def choose(self, entries: list[Entry], number: int, notices: list[str] | None = None) -> None:
        """One bad game is an error. Among others it is a notice, so that they can be chosen."""
        notices = list(notices or [])
        try:
            game = entries[number].read()
            self.analysing = Analysing(self.news, game)
            notices += game.notices
        except ValueError as error:
            if len(entries) == 1:
                raise
            notices.append(str(error))
        self.entries = entries
        self.news.publish("entries", {"titles": [each.title for each in entries], "chosen": number})
        self.tell(notices)
        self.show_mode("analyse")

    def tell(self, notices: list[str]) -> None:
        self.news.tell(*(f"{each[:1].upper()}{each[1:]}." for each in notices[:3]))

    def subject(self, kind: str) -> str | Position:
        """What a report is to be made of."""
        if kind == "tree":
            return self.analysing.node.position
        return self.game().game.pgn() if kind == "game" else self.analysing.pgn()

    def close(self) -> None:
        self.news.lock.acquire()  # for good: a late request must not begin another search
        if self.playing:
            self.playing.close()
        self.search.close()
        self.reports.close()
