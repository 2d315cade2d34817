"""Keeping a game in a file that is ours: one that we made, or were asked to replace."""

import os
import time
from itertools import count
from pathlib import Path

from pawnstar.system.files import explained, replace_file


class GameFile:
    """With no `path`, the first write makes a file, named by the time, in the working directory."""

    def __init__(self, path: Path | None = None, is_ours: bool = False) -> None:
        self.path, self.is_ours = path, is_ours
        self.written = ""
        if path and not is_ours:
            if os.path.lexists(path):
                raise ValueError(f"{path} exists already; choose another name")
            if not os.path.isdir(path.parent):
                raise ValueError(f"cannot write {path}: there is no such folder")

    def write(self, pgn: str) -> None:
        if self.path is None or not self.is_ours:
            self.path, self.is_ours = self.claim(), True
        replace_file(self.path.resolve(), pgn.encode(errors="replace"))
        self.written = pgn

    def claim(self) -> Path:
        """Creating a file exclusively is the only test of a free name that cannot be outrun."""
        stem = time.strftime("pawnstar-%Y-%m-%d-%H%M")
        for number in count(1):
            path = self.path or Path(f"{stem}.pgn" if number == 1 else f"{stem}-{number}.pgn")
            with explained("write", path):
                try:
                    path.touch(exist_ok=False)
                    break
                except FileExistsError:
                    if self.path:
                        raise
        return path
