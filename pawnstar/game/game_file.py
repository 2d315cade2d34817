"""Keeping a game, or its review, in a file of ours, which moves if someone else writes to it."""

import os
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from pawnstar.system.files import FileChangedError, OutputFile, explained


class GameFile:
    """With no `path`, the first write finds a free name: like `model`, or else by the time."""

    def __init__(
        self, path: Path | None = None, model: Path | None = None, held: OutputFile | None = None
    ) -> None:
        """`held` is the file at `path`, if that is ours already."""
        self.path, self.model, self.held = path, model, held
        self.is_named_by_us = path is None
        self.written = ""
        self.is_failing = False
        if path and not held:
            if os.path.lexists(path):
                raise ValueError(f"{path} exists already; choose another name")
            self.held = OutputFile(path)

    def write(self, text: str) -> str | None:
        """Gives a notice if the file has had to change its name."""
        data, notice = text.encode(errors="replace"), None
        if self.held:
            try:
                self.held.write(data)
                self.written = text
                return None
            except FileChangedError as error:
                self.model, notice = self.path, str(error)
        claimed = self.claim()
        try:
            claimed.write(data)
        except BaseException:
            if not claimed.path.stat().st_size:
                claimed.path.unlink()
            raise
        self.held, self.path, self.written = claimed, claimed.path, text
        return notice and f"{notice}. The game goes on in {self.path}."

    def keep(self, text: str) -> str | None:
        """The same, but a failure is no reason to stop playing: it is a notice, the first time."""
        was_failing, self.is_failing = self.is_failing, False
        try:
            return self.write(text) if text != self.written else None
        except ValueError as error:
            self.is_failing = True
            return None if was_failing else f"The game is not being saved: {error}."

    def give_up(self) -> None:
        """The game has moved to another file. One that nobody asked for is only a stale copy."""
        if self.held and self.is_named_by_us:
            with suppress(ValueError):
                self.held.remove()

    def claim(self) -> OutputFile:
        """Creating a file exclusively is the only test of a free name that cannot be outrun."""
        model = self.model or Path(time.strftime("pawnstar-%Y-%m-%d-%H%M.pgn"))
        for number in count(1):
            path = model.with_stem(model.stem + f"-{number}" * (number > 1))
            with explained("write", path), suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        return OutputFile(path)
