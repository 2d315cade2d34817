"""One run of `pawnstar train`: whatever is still missing of its data, and then of its training."""

import argparse
import hashlib
import time
from pathlib import Path
from typing import Any, Final

from pawnstar.lab.train.checkpoint import Model
from pawnstar.lab.train.data.importing import MAX_FILE_SIZE, Importer
from pawnstar.lab.train.data.making import make_shards
from pawnstar.lab.train.data.stockfish_net import export_net
from pawnstar.lab.train.dataset import split
from pawnstar.lab.train.folder import Folder
from pawnstar.lab.train.modern.model import ModernModel
from pawnstar.lab.train.original.model import OriginalModel
from pawnstar.lab.train.records import RECORD
from pawnstar.lab.train.schedule import Results, Schedule, train
from pawnstar.nnue.files import read_net
from pawnstar.nnue.modern.psn2 import ModernWeights, require_width
from pawnstar.system import build
from pawnstar.system.files import check_file, explained
from pawnstar.system.text import printable
from pawnstar.terminal.progress import Progress

USUAL_DATA: Final = {"seed": 1, "games": 1000, "shards": 8}
USUAL_TRAINING: Final = {
    "shape": "modern",
    "width": 128,
    "samples": 30_000_000,
    "rate": 0.003,
    "seed": 1,
}
MOST_PASSES: Final = 50  # over a small file, unless more are asked for
USUAL_BATCH, FEWEST_STEPS = 16_384, 1000


def run(given: argparse.Namespace, progress: Progress) -> None:
    folder, start = Folder(given.folder), given.start_from and read_net(given.start_from)
    if start and not folder.settings("train"):
        given.shape = given.shape or ("modern" if isinstance(start, ModernWeights) else "original")
        given.width = given.width or getattr(start, "width", None)
    names = ("shape", "width", "samples", "batch", "rate", "seed")
    asked = {name: getattr(given, name) for name in names}
    # Before there was a choice, a folder did not name its shape.
    if (begun := folder.settings("train")) and "shape" not in begun:
        folder.record("train", begun | {"shape": "original"})
    settings = folder.resumed("train", asked, USUAL_TRAINING)
    if settings["shape"] == "original" and given.width not in (None, 1024):
        raise ValueError("a net of the original's shape is 1,024 wide")
    require_width(settings["width"])
    results = None if given.data_only else Results(folder)

    def say(line: str) -> None:
        progress.clear()
        print(printable(line), flush=True)

    source = find_data(folder, given, progress)
    say(f"{len(source.shards()):,} shards in {source.root}")
    if results is None:
        return
    size = sum(path.stat().st_size for path in source.shards()) // RECORD.itemsize
    if not begun and given.samples is None:
        settings["samples"] = min(settings["samples"], MOST_PASSES * size)
    settings.setdefault(
        "batch", min(USUAL_BATCH, max(1, settings["samples"] // FEWEST_STEPS // 128) * 128)
    )
    training, held_out = split(source, settings["seed"], settings["batch"])
    is_paired = bool(source.settings("data").get("paired")) and training.keeps_pairs()
    model: Model = (
        OriginalModel(settings["seed"], given.cores)
        if settings["shape"] == "original"
        else ModernModel(settings["width"], settings["seed"], given.cores, is_paired)
    )
    if start and not results.checkpoint.holds_something:
        try:
            model.start_from(start)
        except ValueError as error:
            raise ValueError(f"{given.start_from}: {error}") from None
    folder.record("train", folder.resumed("train", {"positions": len(training)}, settings))
    schedule = Schedule(settings["samples"], settings["batch"], settings["rate"])
    train(model, training, held_out.sample(), schedule, results, say, progress.show)


def find_data(folder: Folder, given: argparse.Namespace, progress: Progress) -> Folder:
    """The folder whose shards to train on, once they are all there."""
    paths: list[Path] = [path.absolute() for path in given.data]
    earlier = folder.settings("data")
    if paths and (given.shards or given.teacher or given.games):
        raise ValueError("--shards, --games and --teacher are for making data, and --data has it")
    if not paths and "files" not in earlier:
        make_missing(folder, given, progress)
        return folder
    if paths and "files" not in earlier and (earlier or folder.shards()):
        raise ValueError(f"{folder.root} has data of its own; use another folder for --data")
    asked = {"files": [str(path) for path in paths] or None, "result weight": given.wdl}
    settings = folder.resumed("data", asked, {"result weight": 0.2})
    paths = [Path(name) for name in settings["files"]]
    if len(paths) == 1 and Folder(paths[0]).shards():
        folder.record("data", settings)
        return Folder(paths[0])
    is_whole = "positions" in settings
    if given.data or not is_whole:
        settings = folder.resumed("data", {"files' digests": [*map(digest, paths)]}, settings)
    if not is_whole:
        importer = Importer(settings["result weight"], progress.warn)
        total = importer.make_shards(
            folder, paths, lambda count: progress.show(f"{count:,} positions read")
        )
        folder.record("data", settings | {"positions": total})
    return folder


def digest(path: Path) -> str:
    check_file(path, MAX_FILE_SIZE)
    with explained("read", path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha1").hexdigest()[:12]


def make_missing(folder: Folder, given: argparse.Namespace, progress: Progress) -> None:
    earlier = folder.settings("data")
    if folder.shards() and given.shards is None and "shards" not in earlier:
        return  # they came from elsewhere, or from an earlier release
    asked: dict[str, Any] = {"games": given.games, "seed": given.seed}
    settings = folder.resumed("data", asked, USUAL_DATA)
    settings["paired"] = earlier.get("paired", not folder.shards())
    settings["shards"] = given.shards or settings["shards"]
    missing = [number for number in range(settings["shards"]) if not folder.shard(number).exists()]
    if not missing:
        return
    if folder.settings("train"):
        raise ValueError(f"training has begun in {folder.root}, so its data cannot grow")
    # The program may have moved, but labels of another kind must not be mixed in unasked.
    settings["teacher"] = program = given.teacher or earlier.get("teacher")
    if earlier and "teacher" not in earlier and program is None:
        raise ValueError(f"Stockfish labelled the shards in {folder.root}: name it with --teacher")
    if program:
        export_net(program)  # refused now, and not in every worker
    if build.reason:
        progress.warn(build.warning())
    folder.record("data", settings)
    began = time.monotonic()

    def show(done: int, positions: int) -> None:
        minutes = (time.monotonic() - began) / 60 / done * (len(missing) - done)
        made = f"{done:,} of {len(missing):,} shards, {positions:,} positions"
        print(f"{made}, {minutes:.0f} min to go", flush=True)

    print(
        f"playing {len(missing) * settings['games']:,} games, and labelling their positions",
        flush=True,
    )
    make_shards(
        folder,
        missing,
        games=settings["games"],
        seed=settings["seed"],
        program=program,
        cores=given.cores,
        show=show,
    )
