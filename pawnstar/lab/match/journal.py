"""The folder in which a match is saved, and from which it resumes.

journal.jsonl is the record: the settings on its first line, then a line for each game. A line
counts only once its line end is written, so a kill at any moment loses at most the games in play.
The PGN files are appended to as games end, and completed from the journal on resuming. One that
someone has edited is only ever appended to.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pawnstar.lab.match.records import Conduct, GameRecord
from pawnstar.lab.match.settings import MatchError, Settings
from pawnstar.system.files import OutputFile, starts_with
from pawnstar.system.text import printable

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

PGN_FILES = {False: "games.pgn", True: "replayed.pgn"}  # by whether the game was replayed


def differences(saved: Any, asked: Any, name: str = "") -> Iterator[str]:
    if isinstance(saved, dict) and isinstance(asked, dict):
        for key in saved | asked:
            yield from differences(saved.get(key), asked.get(key), f"{name} {key}".strip())
    elif saved != asked:
        was, now = ("not set" if value is None else json.dumps(value) for value in (saved, asked))
        yield f"{name.replace('_', ' ')} was {was} and is now {now}"


def complete(path: Path, games: bytes) -> None:
    try:
        file = OutputFile(path, lambda path: games.startswith(path.read_bytes()))
    except ValueError:
        print(f"{printable(str(path))} is not as the match left it, so it is only added to.")
        if not path.read_bytes().endswith(b"\n\n"):
            with path.open("ab") as edited:
                edited.write(b"\n\n")
    else:
        file.write(games)


class Journal:
    """Holds the folder's lock until it is closed or the process dies."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / "journal.jsonl"
        if folder.exists() and not folder.is_dir():
            raise MatchError(f"--out needs a folder, and {folder} is a file")
        folder.mkdir(parents=True, exist_ok=True)
        self.lock = (folder / ".lock").open("wb")
        try:
            if sys.platform == "win32":
                msvcrt.locking(self.lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            self.close()
            raise MatchError(f"another match is running in {folder}") from None

    def lines(self) -> list[bytes]:
        return self.path.read_bytes().split(b"\n")[:-1] if self.path.exists() else []

    def was_begun_with(self, fingerprint: str) -> bool:
        lines = self.lines()
        return len(lines) > 1 and json.dumps(fingerprint).encode() in lines[0]

    def resume(self, settings: Settings, fingerprint: str) -> list[GameRecord]:
        """The games played so far. A folder with no games in it takes any settings."""
        heading = json.dumps(asdict(settings) | {"openings_fingerprint": fingerprint}).encode()
        file = OutputFile(self.path, starts_with(b'{"first": '))
        lines = self.lines()
        records = []
        number = 1
        try:
            saved = json.loads(lines[0]) if lines else None
            for line in lines[1:]:
                number += 1
                record = GameRecord(**(fields := json.loads(line)))
                record.conduct = [Conduct(**conduct) for conduct in fields["conduct"]]
                records.append(record)
        except (ValueError, TypeError):
            raise MatchError(
                f"{self.path}, line {number}, is damaged. Delete the line of a damaged game "
                "to play it again, or choose another --out"
            ) from None

        if records and (changes := list(differences(saved, json.loads(heading)))):
            raise MatchError(
                f"{self.folder} holds a match with other settings: {'; '.join(changes)}. "
                "Repeat those settings to resume it, or choose another --out"
            )
        for name in PGN_FILES.values():
            if not lines and (self.folder / name).exists():
                raise MatchError(f"{self.folder / name} would be overwritten: choose another --out")

        file.write(b"\n".join([heading, *lines[1:], b""]))
        for replayed, name in PGN_FILES.items():
            games = "".join(
                record.pgn for record in records if record.replayed == replayed
            ).encode()
            if games:
                complete(self.folder / name, games)
        return records

    def append(self, record: GameRecord) -> None:
        # No fsync: waiting for the disk here would run down the clocks of the other games.
        with self.path.open("ab") as file:
            file.write(json.dumps(asdict(record)).encode() + b"\n")
        with (self.folder / PGN_FILES[record.replayed]).open("ab") as file:
            file.write(record.pgn.encode())

    def close(self) -> None:
        self.lock.close()
