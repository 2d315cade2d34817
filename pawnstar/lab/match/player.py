"""One engine process, driven through python-chess.

Whatever the engine does, `Player.move` ends: with a legal move, or with a `ForfeitError`. The
engine is charged from the moment that `go` or `ponderhit` is written until its `bestmove` is read,
so it never pays for starting up, a new game, a pause or the referee's own work.
"""

import asyncio
import contextlib
import logging
import os
import re
import signal
import sys
import time
from collections.abc import AsyncIterator
from contextvars import ContextVar
from dataclasses import dataclass

import chess
import chess.engine

from pawnstar.lab.match.records import Conduct, Fault
from pawnstar.lab.match.settings import EngineSettings, MatchError, Settings
from pawnstar.system.text import printable

STARTUP_SECONDS = 30.0
QUIT_SECONDS = 2.0
SCORE = re.compile(r" score (cp|mate) +([-+]?\d{1,9})\b")
DEPTH = re.compile(r" depth +(\d{1,9})\b")
LESSER_LINE = re.compile(r" string | multipv (?!1\b)")


class ForfeitError(Exception):
    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(detail)
        self.fault = fault


@dataclass(frozen=True)
class Reply:
    move: chess.Move
    seconds: float
    score: chess.engine.Score | None  # from the mover's side
    depth: int | None


class WatchedProtocol(chess.engine.UciProtocol):
    """python-chess's UCI client, with a stopwatch and a record of its complaints."""

    def __init__(self) -> None:
        super().__init__()
        self.conduct = Conduct()
        self.last_error_line = ""
        self.is_interpreted = False  # as our own engine says at its start
        self.asked_at = self.answered_at = 0.0
        self.scored_line = self.final_scored_line = ""

    def send_line(self, line: str) -> None:
        if line.startswith("go"):
            self.scored_line = ""
        if line == "ponderhit" or (line.startswith("go") and not line.startswith("go ponder")):
            self.asked_at = time.perf_counter()
        super().send_line(line)

    def line_received(self, line: str) -> None:
        # Only the last score is wanted, so info lines are kept and not parsed: parsing them all
        # would be most of the referee's work.
        if " score " in line and not LESSER_LINE.search(line):
            self.scored_line = line
        elif line.startswith("info string running interpreted"):
            self.is_interpreted = True
        elif line.lstrip().startswith("bestmove"):
            self.answered_at = time.perf_counter()
            self.final_scored_line = self.scored_line

    def error_line_received(self, line: str) -> None:
        self.last_error_line = printable(line)[:200] or self.last_error_line
        super().error_line_received(line)

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        token = SPEAKER.set(self)
        try:
            super().pipe_data_received(fd, data)
        finally:
            SPEAKER.reset(token)

    def process_exited(self) -> None:
        # A dead engine's workers would hold its pipes open, and the crash would look like a hang.
        self.kill()

    def kill(self) -> None:
        """End the engine and, where there are process groups, whatever it has started."""
        assert self.transport is not None
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self.transport.kill()
            else:
                os.killpg(self.transport.get_pid(), signal.SIGKILL)


# python-chess has one logger for all engines, and complains while it reads an engine's output.
SPEAKER: ContextVar[WatchedProtocol | None] = ContextVar("speaker", default=None)


def divert_warning(record: logging.LogRecord) -> bool:
    """Count a warning against the engine that caused it, instead of printing it."""
    speaker = SPEAKER.get()
    if speaker is None or record.levelno < logging.WARNING:
        return True
    # An engine may send this at any time. python-chess minds only because we pinged it.
    if "Unexpected engine output: 'info string " in record.getMessage():
        return False
    speaker.conduct.warnings += 1
    if not speaker.conduct.first_warning:
        message = record.getMessage().removeprefix(f"{speaker!r}: ")
        speaker.conduct.first_warning = printable(message)[:300]
    return False


logging.getLogger("chess.engine").addFilter(divert_warning)


class Player:
    def __init__(self, engine: EngineSettings, match: Settings, timeout: float) -> None:
        self.engine = engine
        self.match = match
        self.timeout = timeout
        self.name = printable(engine.name or "")
        self.conduct = Conduct()
        self.protocol: WatchedProtocol | None = None

    def warn_if_interpreted(self) -> None:
        if self.protocol and self.protocol.is_interpreted:
            print(
                f"{self.name} is the interpreted build, about 100 times slower than the compiled."
            )

    async def begin_game(self) -> None:
        if self.protocol is None:
            await self.start()

    def hand_in_conduct(self) -> Conduct:
        """Close the record of one game. What the engine does from now on goes to the next."""
        conduct, self.conduct = self.conduct, Conduct()
        if self.protocol:
            self.protocol.conduct = self.conduct
        return conduct

    async def start(self) -> None:
        label = " ".join(self.engine.command)
        try:
            # In a process group of its own, the engine does not hear the user's Ctrl-C.
            _, protocol = await WatchedProtocol.popen(
                self.engine.command, setpgrp=True, env=os.environ | self.engine.environment
            )
        except OSError as error:
            raise MatchError(f"cannot start {label}: {error.strerror}") from None
        self.protocol = protocol
        protocol.conduct = self.conduct
        patience = max(self.timeout, STARTUP_SECONDS)
        try:
            async with asyncio.timeout(patience):
                await protocol.initialize()
                await protocol.configure(self.options_for(protocol))
                await protocol.ping()
        except TimeoutError:
            raise MatchError(f"{label} did not answer as a UCI engine in {patience:g} s") from None
        except chess.engine.EngineError as error:
            raise MatchError(f"{label}: {error}{last_words(protocol)}") from None
        self.name = self.name or printable(protocol.id.get("name", label))

    def options_for(self, protocol: WatchedProtocol) -> chess.engine.ConfigMapping:
        declared = protocol.options
        for needed, name in ((self.engine.ponder, "Ponder"), (self.match.chess960, "UCI_Chess960")):
            if needed and name not in declared:
                raise chess.engine.EngineError(f"it has no {name} option, which this match needs")
        # An engine's own book would take the place of the search that is being measured.
        wanted = ({"ownbook": "false"} if "OwnBook" in declared else {}) | self.engine.options
        options = {}
        for name, value in wanted.items():
            if name not in declared:
                raise chess.engine.EngineError(
                    f"it has no option {name!r}; it has {', '.join(declared) or 'none'}"
                )
            if declared[name].type == "check":
                # python-chess would read "False", "0" and "off" as true.
                value = value.lower()
                if value not in ("true", "false"):
                    raise chess.engine.EngineError(f"{name} takes true or false, not {value!r}")
            # Given text, python-chess thinks the option ever changing, and never sends ponderhit.
            options[declared[name].name] = declared[name].parse(value)
        return options

    async def rest(self) -> None:
        if self.protocol and self.engine.pause:
            await asyncio.sleep(self.protocol.answered_at + self.engine.pause - time.perf_counter())

    @contextlib.asynccontextmanager
    async def watched(self, allowed: float) -> AsyncIterator[WatchedProtocol]:
        """Lend the engine, and turn its death or its silence into a `ForfeitError`."""
        protocol = self.protocol
        assert protocol is not None
        await self.rest()
        patience = allowed + self.timeout
        try:
            async with asyncio.timeout(patience):
                yield protocol
        except TimeoutError:
            detail = f"no answer in {patience:.1f} s{last_words(protocol)}"
            raise ForfeitError(Fault.HANG, detail) from None
        except chess.engine.EngineTerminatedError:
            detail = f"exit status {await protocol.returncode}{last_words(protocol)}"
            raise ForfeitError(Fault.CRASH, detail) from None

    async def move(
        self, board: chess.Board, limit: chess.engine.Limit, allowed: float, game: object
    ) -> Reply:
        """Ask for a move that is due in `allowed` seconds. A new `game` sends `ucinewgame`."""
        info = chess.engine.INFO_ALL if self.match.check_info else chess.engine.INFO_NONE
        try:
            async with self.watched(allowed) as protocol:
                result = await protocol.play(
                    board, limit, game=game, info=info, ponder=self.engine.ponder
                )
        except chess.engine.EngineError as error:
            raise ForfeitError(Fault.ILLEGAL_MOVE, printable(str(error))[:200]) from None
        if not result.move:
            raise ForfeitError(Fault.ILLEGAL_MOVE, f"no move in {board.fen()}")

        score: chess.engine.Score | None = None
        if found := SCORE.search(protocol.final_scored_line):
            value = int(found[2])
            score = chess.engine.Cp(value) if found[1] == "cp" else chess.engine.Mate(value)
        depth = DEPTH.search(protocol.final_scored_line)
        seconds = protocol.answered_at - protocol.asked_at
        return Reply(result.move, seconds, score, int(depth[1]) if depth else None)

    async def end_game(self) -> None:
        """Stop any pondering and see that the engine is still well, or raise `ForfeitError`."""
        async with self.watched(0) as protocol:
            # If the game ended on the expected move, python-chess would leave the search running.
            protocol.may_ponderhit = None
            await protocol.ping()

    async def close(self, *, politely: bool) -> None:
        protocol = self.protocol
        if protocol is None or protocol.transport is None:
            return
        try:
            if politely and not protocol.returncode.done():
                await self.rest()
                protocol.send_line("quit")
                await asyncio.wait([protocol.returncode], timeout=QUIT_SECONDS)
        finally:
            self.protocol = None
            if protocol.transport.get_returncode() is None:
                protocol.kill()
            await asyncio.wait([protocol.returncode], timeout=QUIT_SECONDS)
            protocol.transport.close()


def last_words(protocol: WatchedProtocol) -> str:
    return f"; its last error was: {protocol.last_error_line}" if protocol.last_error_line else ""
