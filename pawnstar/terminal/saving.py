"""Keeping a game, or its review, in a file that is ours: one that we made, or may replace."""

import os
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from pawnstar.system.files import explained, replace_file


class GameFile:
    """With no `path`, the first write finds a free name: like `model`, or else by the time."""

    def __init__(
        self, path: Path | None = None, is_ours: bool = False, model: Path | None = None
    ) -> None:
        self.path, self.is_ours, self.model = path, is_ours, model
        self.is_named_by_us = path is None
        self.written = ""
        if path and not is_ours:
            if os.path.lexists(path):
                raise ValueError(f"{path} exists already; choose another name")
            if not os.path.isdir(path.parent):
                raise ValueError(f"cannot write {path}: there is no such folder")

    def write(self, text: str) -> None:
        path = self.path if self.path and self.is_ours else self.claim()
        try:
            replace_file(path.resolve(), text.encode(errors="replace"))
        except BaseException:
            if not self.is_ours and not path.stat().st_size:
                path.unlink()
            raise
        self.path, self.is_ours, self.written = path, True, text

    def give_up(self) -> None:
        """The game has moved to another file. One that nobody asked for is only a stale copy."""
        if self.path and self.is_named_by_us:
            with suppress(OSError):
                self.path.unlink()

    def claim(self) -> Path:
        """Creating a file exclusively is the only test of a free name that cannot be outrun."""
        model = self.model or Path(time.strftime("pawnstar-%Y-%m-%d-%H%M.pgn"))
        for number in count(1):
            path = self.path or model.with_stem(model.stem + f"-{number}" * (number > 1))
            with explained("write", path):
                try:
                    path.touch(exist_ok=False)
                    break
                except FileExistsError:
                    if self.path:
                        raise
        return path
