"""Making shards of a user's files: lines of `FEN | score | result`, or PGN with evaluations."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from pawnstar.board.board import Board
from pawnstar.core.piece import WHITE
from pawnstar.interop.pgn.reading import read_game
from pawnstar.interop.pgn.splitting import split_games
from pawnstar.interop.pgn.tokens import result_of
from pawnstar.lab.train.folder import Folder
from pawnstar.lab.train.loss import LABEL_SCALE
from pawnstar.lab.train.records import UNITS_PER_PAWN, BoardList, Records, facing_mover, records_of
from pawnstar.notation.fen import parse_men
from pawnstar.position import board_of
from pawnstar.system.decoding import MAX_LINE_LENGTH, Decoding, read_lines
from pawnstar.system.files import check_file, explained
from pawnstar.system.text import counted, quoted
from pawnstar.terminal.sources import require_text

MAX_FILE_SIZE: Final = 1 << 40
SHARD_SIZE: Final = 1_000_000
FEWEST_POSITIONS: Final = 20
HELD_OUT_SHARE: Final = 0.05
MOST_NAMED: Final = 10
MOST_LABEL: Final = 5000
POINTS: Final = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
EVAL_NOTE: Final = re.compile(r"\[%eval\s+([-+]?\d{1,5}(?:\.\d*)?)[\s,\]]")
CUTE_CHESS_NOTE: Final = re.compile(r"([-+]?\d{1,5}\.\d+)/\d+\b")


class Sample(NamedTuple):
    """Both figures are White's."""

    board: Board
    centipawns: float
    points: float | None


class Importer:
    """`result_weight` is the share of each label that comes from its game's result."""

    def __init__(self, result_weight: float, warn: Callable[[str], None]) -> None:
        self.result_weight, self.warn = result_weight, warn
        self.faults = self.in_check = 0

    def make_shards(self, folder: Folder, paths: list[Path], show: Callable[[int], None]) -> int:
        """Shard 0 is the held-out one, and takes the end of the first, so that games stay whole."""
        samples, total, shard = chain.from_iterable(map(self.samples_in, paths)), 0, 1
        while len(records := self.records_of(islice(samples, SHARD_SIZE))):
            total += len(records)
            if total < FEWEST_POSITIONS:
                break
            if shard == 1:
                held = math.ceil(HELD_OUT_SHARE * total)
                folder.write_shard(0, records[-held:])
                records = records[:-held]
            folder.write_shard(shard, np.random.default_rng(shard).permutation(records))
            show(total)
            shard += 1
        if self.faults:
            self.warn(f"lines or games that could not be read: {self.faults:,}")
        if self.in_check:
            self.warn(
                f"{counted(self.in_check, 'position')} in check left out: no net is asked there"
            )
        if total < FEWEST_POSITIONS:
            raise ValueError(
                f"the data holds {counted(total, 'position')} with a score, and training needs "
                f"{FEWEST_POSITIONS}. Give lines of FEN | score | result, or PGN with evaluations"
            )
        return total

    def records_of(self, samples: Iterable[Sample]) -> Records:
        boards, labels = BoardList(), []
        for board, centipawns, points in samples:
            boards.add(board)
            label = self.label(centipawns, points)
            labels.append(round(label if board.side is WHITE else -label))
        return records_of(facing_mover(*boards.arrays()), np.array(labels, np.int16))

    def label(self, centipawns: float, points: float | None) -> float:
        score = max(-MOST_LABEL, min(centipawns * UNITS_PER_PAWN / 100, MOST_LABEL))
        if points is None:
            return score
        chance = 1 / (1 + math.exp(-score / LABEL_SCALE))
        chance += self.result_weight * (points - chance)
        chance = max(1e-7, min(chance, 1 - 1e-7))
        return LABEL_SCALE * math.log(chance / (1 - chance))

    def samples_in(self, path: Path) -> Iterator[Sample]:
        check_file(path, MAX_FILE_SIZE)
        decoding = Decoding(clips=True)
        with explained("read", path), path.open("rb") as file:
            require_text(file.peek(), decoding.encoding_of(file.peek()), str(path))
        start = [line.lstrip() for line in islice(read_lines(path, decoding), 100)]
        has_bars = any(line.count("|") == 2 and line.count("/") >= 7 for line in start)
        is_pgn = not has_bars and any(line.startswith(("[", "1.")) for line in start)
        for sample in (self.in_games if is_pgn else self.in_lines)(
            path, read_lines(path, decoding)
        ):
            if sample.board.checkers:
                self.in_check += 1
            else:
                yield sample

    def in_lines(self, path: Path, lines: Iterable[str]) -> Iterator[Sample]:
        for number, line in enumerate(lines, start=1):
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    yield parse_line(line)
                except ValueError as error:
                    self.name_fault(f"{path}, line {number}: {error}")

    def in_games(self, path: Path, lines: Iterable[str]) -> Iterator[Sample]:
        """`[%eval]` is White's, after its move. Cute Chess's score is the mover's, before it."""
        for text in split_games(lines, lambda notice: None):
            try:
                game = read_game(text)
            except ValueError as error:
                self.name_fault(f"{path}, {error}")
                continue
            positions, points, scores = game.positions(), POINTS.get(game.tags["Result"]), {}
            for ply, each in enumerate(game.plies):
                if note := EVAL_NOTE.search(" ".join(each.comments)):
                    scores[ply + 1] = float(note[1])
                elif each.comments and (note := CUTE_CHESS_NOTE.match(each.comments[0])):
                    scores[ply] = float(note[1]) * (
                        1 if positions[ply].side_to_move is WHITE else -1
                    )
            for ply, pawns in scores.items():
                # Before a capture, the score counts what is about to be won, as a net's should not.
                if ply == len(game.plies) or not positions[ply].is_capture(game.plies[ply].move):
                    yield Sample(board_of(positions[ply]), 100 * pawns, points)

    def name_fault(self, message: str) -> None:
        self.faults += 1
        if self.faults <= MOST_NAMED:
            self.warn(message)


def parse_line(line: str) -> Sample:
    if len(line) > MAX_LINE_LENGTH:
        raise ValueError("it is over the limit of 1 MiB")
    fields = [field.strip() for field in line.strip().strip('"').split("|")]
    if len(fields) != 3:
        raise ValueError(f"{quoted(line)} is not FEN | score | result")
    fen, score, result = fields
    if not math.isfinite(centipawns := number_in(score)):
        raise ValueError(f"the score {quoted(score)} is not a number of centipawns")
    points = number_in(result)
    if not 0 <= points <= 1 and (points := POINTS.get(result_of(result) or "", -1)) < 0:
        raise ValueError(f"the result {quoted(result)} is not 1, 0.5 or 0")
    return Sample(parse_men(fen), centipawns, points)


def number_in(text: str) -> float:
    try:
        return float(text.replace("\u2212", "-"))
    except ValueError:
        return math.nan
