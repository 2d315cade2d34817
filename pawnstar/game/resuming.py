"""Taking up the last game of a PGN file, in that file only where nothing can be lost by it."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from pawnstar.game.game_file import GameFile
from pawnstar.game.players import engines_in
from pawnstar.interop.pgn.record import Game
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.system.decoding import Decoding, read_lines
from pawnstar.system.files import OutputFile, explained, version_of


def resume(
    path: Path,
    save: Path | None,
    decoding: Callable[[Callable[[str], None]], Decoding],
    chess960: bool,
    notices: list[str],
) -> tuple[Game, GameFile]:
    """`decoding` is given what is to hear of doubts about the file's letters."""
    from pawnstar.interop.pgn.reading import read_game  # needs python-chess, which is slow

    doubts, other_text = list[str](), list[str]()

    def lines() -> Iterator[str]:
        for line in read_lines(path, decoding(doubts.append)):
            if line.startswith("%"):
                other_text.append(line)
            yield line

    with explained("read", path):
        version = version_of(path)
    if not (last := deque(split_games(lines(), other_text.append), maxlen=1)):
        raise ValueError(f"{path} holds no games")
    record = read_game(last[0], chess960)
    notices += doubts + record.notices
    record.tags.pop("PlyCount", None)
    if engines_in(record):
        record.tags.pop("Opening", None)  # it is ours, and may yet become more exact

    is_alone = last[0].number == 1 and not other_text
    is_whole = not (doubts or record.unplayed)
    if save is None and is_adjourned(record) and is_alone and is_whole and path.is_file():
        save = path if os.access(path, os.W_OK) else None
    if not (save and os.path.exists(save) and save.samefile(path)):
        return record, GameFile(save)
    if not is_alone:
        others = "games" if last[0].number > 1 else "text"
        raise ValueError(f"{save} holds other {others} too; choose another file for --save")
    held = OutputFile(save, is_ours=lambda path: True)
    held.version = version  # a change while it was being read counts too
    return record, GameFile(save, held=held)


def is_adjourned(record: Game) -> bool:
    """Someone else's game, or a finished one, is a record that playing on must not change."""
    return bool(engines_in(record)) and record.tags["Result"] == "*"
