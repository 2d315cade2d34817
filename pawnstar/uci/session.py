"""One conversation with a GUI.

A second thread reads the input into the `Inbox`; this one takes the commands in turn, and runs the
searches too. Every `go` gets exactly one `bestmove`, and no input ends the engine but `quit`.
"""

import contextlib
import sys
import threading
from collections.abc import Callable

from pawnstar import __version__
from pawnstar.core.move import PackedMove
from pawnstar.core.score import MAX_DEPTH
from pawnstar.notation.coordinates import parse_coordinates
from pawnstar.position import Position, board_of
from pawnstar.search.base import Search
from pawnstar.search.choice import SearchChoice
from pawnstar.search.limits import is_depth_only
from pawnstar.search.messages import Info
from pawnstar.search.transposition import private_table
from pawnstar.system import build
from pawnstar.system.text import quoted
from pawnstar.thinking.user_evaluation import Evaluation
from pawnstar.uci import diagnostics
from pawnstar.uci.bench import DEFAULT_DEPTH, bench
from pawnstar.uci.channel import Channel, abandon_when_output_closes
from pawnstar.uci.divide import divide
from pawnstar.uci.inbox import Command, Inbox, parse_command
from pawnstar.uci.lines import read_lines
from pawnstar.uci.output import bestmove_line, counter_block, current_move_line, info_lines
from pawnstar.uci.parsing import PositionReader, clamped, split_setoption
from pawnstar.uci.settings import Settings


def run(evaluation: Evaluation = "nnue") -> None:
    channel = Channel()
    if build.reason:
        channel.notify(build.warning())
    try:
        session = Session(channel, evaluation)
    except ValueError as error:
        channel.notify(str(error))
        raise
    # The reading thread should not wait the usual 5 ms for its turn to hear a `stop`.
    sys.setswitchinterval(0.001)
    threading.Thread(target=session.listen, daemon=True).start()
    threading.Thread(target=abandon_when_output_closes, daemon=True).start()
    try:
        session.serve()
    finally:
        session.player.close()
        # Python aborts if, as it exits, the reading thread is part way through a write.
        channel.lock.acquire()


class Session:
    def __init__(self, channel: Channel, evaluation: Evaluation) -> None:
        self.channel, self.send, self.notify = channel, channel.send, channel.notify
        self.settings = Settings(channel, evaluation)
        self.player = self.settings.player
        self.pool = self.player.pool
        self.spare: tuple[SearchChoice, Search] | None = None  # see `original`
        self.last_used: Search | None = None  # whose counters `dbg` shows
        self.inbox = Inbox(lambda: self.send("readyok"))
        self.reader = PositionReader()
        self.position_words = ["startpos"]
        self.position: Position | None = Position()  # None after a refusal
        self.handlers: dict[str, Callable[[Command], None]] = {
            "uci": self.introduce,
            "isready": lambda _: self.send("readyok"),
            "setoption": self.set_option,
            "ucinewgame": self.new_game,
            "position": lambda command: self.set_position(command.arguments),
            "go": self.go,
            "bench": self.bench,
            "eval": self.show_evaluation,
            "nnue": self.show_net_score,
            "getboard": lambda _: self.send(self.current().fen()),
            "dbg": lambda _: self.send(counter_block(self.counted().counts())),
            "dbgclear": lambda _: self.counted().clear_counts(),
            "bookmoves": lambda _: self.send(
                diagnostics.book_table(self.player.book, self.current())
            ),
            "freebook": lambda _: self.settings.drop_book(),
            "help": lambda _: self.send(diagnostics.HELP),
            # UCI has these two, and we have no use for them.
            "debug": lambda _: None,
            "register": lambda _: None,
        }

    def listen(self) -> None:
        try:
            for line in read_lines(0):
                if line.text:
                    self.channel.log(">", line.text)
                command = parse_command(line)
                self.inbox.receive(command)
                if command.name == "quit" and not line.is_too_long:
                    return
        finally:
            self.inbox.end_of_input()

    def serve(self) -> None:
        while (command := self.inbox.take()).name != "quit" or command.line.is_too_long:
            try:
                self.carry_out(command)
            except ValueError as error:
                self.notify(str(error))
            self.inbox.finish(command)

    def carry_out(self, command: Command) -> None:
        if command.line.is_too_long:
            if command.name == "position":
                self.position = None
            self.notify("refused a line that is over the limit of 1 MiB")
            if command.is_search():
                self.send(bestmove_line())
        elif command.name in self.handlers:
            self.handlers[command.name](command)
        else:
            self.notify(f"unknown command {quoted(command.line.text)}; 'help' lists them")

    def introduce(self, _: Command) -> None:
        self.send(f"id name Pawnstar in Python {__version__}")
        self.send("id author Jonny Reckless (the original) and the pawnstar maintainers")
        for option in self.settings.options.values():
            self.send(option.declaration())
        self.send("uciok")

    def set_option(self, command: Command) -> None:
        self.settings.set(*split_setoption(command.line.text))
        if self.last_used and self.last_used.table is self.pool.search.table:
            self.last_used = None  # it may have been replaced, and must not hold on to the table
        position = self.position
        if position is not None and position.chess960 != self.settings.is_on("UCI_Chess960"):
            self.set_position(self.position_words)

    def new_game(self, _: Command) -> None:
        self.player.new_game()
        if self.position is not None:
            self.set_position(["startpos"])

    def set_position(self, words: list[str]) -> None:
        self.position, self.position_words = None, words
        self.pool.search.new_position()
        if self.spare:
            self.spare[1].new_position()
        try:
            self.position = self.reader.read(words, self.settings.is_on("UCI_Chess960"))
        except ValueError as error:
            raise ValueError(f"position refused: {error}") from None

    def current(self) -> Position:
        if self.position is None:
            raise ValueError("there is no position, since the last one was refused")
        return self.position

    def original(self, **changed: str) -> Search:
        """The original search. If it is not the one that plays, a spare is built, with no table."""
        choice = self.settings.choice({"Search": "original", **changed})
        if choice == self.pool.choice:
            return self.pool.search
        if self.spare is None or self.spare[0] != choice:
            self.spare = choice, choice.build(private_table(0))
        return self.spare[1]

    def counted(self) -> Search:
        return self.last_used or self.pool.search

    def show_evaluation(self, _: Command) -> None:
        from pawnstar.search.original.alphabeta import OriginalSearch

        plays = self.pool.choice.name == "original"
        search = self.original() if plays else self.original(Without="")
        assert isinstance(search, OriginalSearch)
        self.send(
            f"evaluation {search.evaluate(board_of(self.current()))} ({search.evaluator.name})"
        )

    def show_net_score(self, _: Command) -> None:
        evaluator = self.original(Evaluator="nnue", Without="").evaluator
        self.send(f"nnue {evaluator.score(board_of(self.current()))}")

    def bench(self, command: Command) -> None:
        text = command.arguments[0] if command.arguments else str(DEFAULT_DEPTH)
        depth, complaint = clamped("the depth", text, 1, MAX_DEPTH)
        if complaint:
            self.notify(complaint)
        search = self.pool.search if self.settings.has_named_search else self.original()
        self.player.new_game()
        self.last_used, own_table = search, search.table
        search.table = self.pool.search.table  # a second one might not fit in memory
        try:
            bench(search, depth, self.send, command.signals)
        finally:
            if search is not self.pool.search:
                search.table = own_table
                self.player.new_game()

    def go(self, command: Command) -> None:
        for complaint in command.go.complaints:
            self.notify(complaint)
        if not command.is_search():
            divide(self.current(), command.go.numbers["perft"], self.send, command.signals)
            return
        info = None
        try:
            info = self.search(self.current(), command)
        except ValueError as error:
            self.notify(str(error))
        self.inbox.hold(command)
        if info is not None and self.needs_summary(command, info):
            self.show(info)
        self.inbox.finish(command)
        self.send(bestmove_line(info, self.settings.is_on("UCI_Chess960")))

    def search(self, position: Position, command: Command) -> Info:
        settings, limits = self.settings, command.go.limits(position.side_to_move)
        # Most GUIs never say that they are analysing. They do give a game a clock.
        is_game = limits.clock is not None or self.pool.choice.name == "original"
        self.last_used = None
        return self.player.think(
            position,
            limits,
            command.signals,
            settings.number("MultiPV"),
            self.search_moves(position, command.go.search_moves),
            is_game and settings.is_on("OwnBook") and not settings.is_on("UCI_AnalyseMode"),
            self.show,
            lambda current: self.send(current_move_line(current, position.chess960)),
        )

    def needs_summary(self, command: Command, info: Info) -> bool:
        """Whether to repeat the result before `bestmove`, with what the whole search cost."""
        if command.go.ponder:
            return True  # python-chess drops whatever was said before `ponderhit`
        # With a depth alone, the original's lines are all there may be.
        limits = command.go.limits(self.current().side_to_move)
        return bool(info.variations[0].moves) and not is_depth_only(limits)

    def show(self, info: Info) -> None:
        is_numbered, wdl = self.settings.number("MultiPV") > 1, self.settings.is_on("UCI_ShowWDL")
        self.send(info_lines(info, self.current(), self.pool.search, is_numbered, wdl))

    def search_moves(self, position: Position, texts: list[str]) -> list[PackedMove]:
        moves = []
        for text in texts:
            with contextlib.suppress(ValueError):
                moves.append(parse_coordinates(board_of(position), text))
        if texts and not moves:
            self.notify("none of the searchmoves is legal, so all moves are searched")
        return moves
