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
from pawnstar.search.limits import is_depth_only
from pawnstar.system import build
from pawnstar.system.text import quoted
from pawnstar.thinking.outlook import win_draw_loss
from pawnstar.uci import diagnostics
from pawnstar.uci.bench import DEFAULT_DEPTH, bench
from pawnstar.uci.channel import Channel, abandon_when_output_closes
from pawnstar.uci.divide import divide
from pawnstar.uci.inbox import Command, Inbox, parse_command
from pawnstar.uci.lines import read_lines
from pawnstar.uci.output import activity_line, bestmove_line, counter_block, info_lines
from pawnstar.uci.parsing import PositionReader, clamped, split_setoption
from pawnstar.uci.settings import Evaluation, Settings
from pawnstar.values import Result, Score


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
        self.searcher = searcher = self.player.searcher
        self.inbox = Inbox(lambda: self.send("readyok"))
        self.player.on_exact_search = self.explain_exact_search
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
            "eval": lambda _: self.send(diagnostics.evaluation_line(searcher, self.current())),
            "nnue": lambda _: self.send(
                diagnostics.network_line(searcher, self.settings.net, self.current())
            ),
            "getboard": lambda _: self.send(self.current().fen()),
            "dbg": lambda _: self.send(counter_block(searcher.searches.counts())),
            "dbgclear": lambda _: searcher.searches.clear_counts(),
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
                self.send(bestmove_line(None))
        elif command.name in self.handlers:
            self.handlers[command.name](command)
        else:
            self.notify(f"unknown command {quoted(command.line.text)}; 'help' lists them")

    def explain_exact_search(self) -> None:
        self.notify(
            "depth alone, with no book, gets the original search, bit-exact with the C++; "
            "set Search to modern for the stronger one"
        )
        self.player.on_exact_search = lambda: None

    def introduce(self, _: Command) -> None:
        self.send(f"id name Pawnstar in Python {__version__}")
        self.send("id author Jonny Reckless (the original) and the pawnstar maintainers")
        for option in self.settings.options.values():
            self.send(option.declaration())
        self.send("uciok")

    def set_option(self, command: Command) -> None:
        self.settings.set(*split_setoption(command.line.text))
        position = self.position
        if position is not None and position.chess960 != self.settings.is_on("UCI_Chess960"):
            self.set_position(self.position_words)

    def new_game(self, _: Command) -> None:
        self.searcher.clear_table()
        if self.position is not None:
            self.set_position(["startpos"])

    def set_position(self, words: list[str]) -> None:
        self.position, self.position_words = None, words
        self.searcher.searches.original.cache.clear()
        try:
            self.position = self.reader.read(words, self.settings.is_on("UCI_Chess960"))
        except ValueError as error:
            raise ValueError(f"position refused: {error}") from None

    def current(self) -> Position:
        if self.position is None:
            raise ValueError("there is no position, since the last one was refused")
        return self.position

    def bench(self, command: Command) -> None:
        text = command.arguments[0] if command.arguments else str(DEFAULT_DEPTH)
        depth, complaint = clamped("the depth", text, 1, MAX_DEPTH)
        if complaint:
            self.notify(complaint)
        bench(self.searcher, self.player.search, depth, self.send, command.signals)

    def go(self, command: Command) -> None:
        for complaint in command.go.complaints:
            self.notify(complaint)
        if not command.is_search():
            divide(self.current(), command.go.numbers["perft"], self.send, command.signals)
            return
        result = None
        try:
            result = self.search(self.current(), command)
        except ValueError as error:
            self.notify(str(error))
        self.inbox.hold(command)
        if result is not None and self.needs_summary(command, result):
            self.show(result)
        self.inbox.finish(command)
        self.send(bestmove_line(result))

    def search(self, position: Position, command: Command) -> Result:
        return self.player.think(
            position,
            command.go.limits(position.side_to_move),
            command.signals,
            self.settings.number("MultiPV"),
            self.search_moves(position, command.go.search_moves),
            self.show,
            lambda activity: self.send(activity_line(activity, position.chess960)),
        )

    def needs_summary(self, command: Command, result: Result) -> bool:
        """Whether to repeat the result before `bestmove`, with what the whole search cost."""
        if command.go.ponder:
            return True  # python-chess drops whatever was said before `ponderhit`
        # With a depth alone, the original's lines are all there may be.
        return bool(result.pv) and not is_depth_only(command.go.limits(self.current().side_to_move))

    def show(self, result: Result) -> None:
        is_numbered = self.settings.number("MultiPV") > 1
        outlook = self.outlook if self.settings.is_on("UCI_ShowWDL") else None
        self.send(info_lines(result, self.searcher, is_numbered, outlook))

    def outlook(self, score: Score) -> tuple[int, int, int]:
        pawn_value, is_certain = self.searcher.evaluator.pawn_value, self.player.verdict is not None
        return win_draw_loss(score, pawn_value, board_of(self.current()), is_certain)

    def search_moves(self, position: Position, texts: list[str]) -> list[PackedMove]:
        moves = []
        for text in texts:
            with contextlib.suppress(ValueError):
                moves.append(parse_coordinates(board_of(position), text))
        if texts and not moves:
            self.notify("none of the searchmoves is legal, so all moves are searched")
        return moves
