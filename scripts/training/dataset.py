"""Batches of records, streamed from the shards in an order that a seed decides.

Shards are shuffled within themselves, so short blocks taken from many of them make a well mixed
batch. Any batch can be read without those before it, which is what lets training resume.
"""

from pathlib import Path

import numpy as np

from training.boards import RECORD, Records
from training.folder import Folder

BLOCK = 128
# One shard in so many is never trained on: whole shards, because a game's positions are alike.
HELD_OUT = 100
VALIDATION_SIZE = 65_536


class Dataset:
    def __init__(self, files: list[Path], seed: int) -> None:
        self._files, self._seed = files, seed
        sizes = [path.stat().st_size for path in files]
        for path, size in zip(files, sizes, strict=True):
            if size % RECORD.itemsize or size < BLOCK * RECORD.itemsize:
                raise ValueError(f"{path} is cut short; delete it and run `data` again")
        self._firsts = np.cumsum([0] + [size // RECORD.itemsize // BLOCK for size in sizes])
        self._blocks = int(self._firsts[-1])
        self._epoch, self._order = -1, np.arange(0)

    def __len__(self) -> int:
        return self._blocks * BLOCK

    def batch(self, number: int, size: int) -> Records:
        """Each pass over the data takes every block once, in a new order."""
        blocks = range(number * size // BLOCK, (number + 1) * size // BLOCK)
        return np.frombuffer(b"".join(self._read(place) for place in blocks), RECORD)

    def sample(self) -> Records:
        """The same positions every time, for measuring."""
        return self.batch(0, min(len(self), VALIDATION_SIZE))

    def _read(self, place: int) -> bytes:
        epoch, index = divmod(place, self._blocks)
        if epoch != self._epoch:
            self._epoch = epoch
            self._order = np.random.default_rng([self._seed, epoch]).permutation(self._blocks)
        block = self._order[index]
        shard = int(self._firsts.searchsorted(block, side="right")) - 1
        with self._files[shard].open("rb", buffering=0) as file:
            file.seek((block - self._firsts[shard]) * BLOCK * RECORD.itemsize)
            return file.read(BLOCK * RECORD.itemsize)


def split(folder: Folder, seed: int) -> tuple[Dataset, Dataset]:
    """The data to train on, and the data held out."""
    files = folder.position_files()
    if len(files) < 2:
        raise ValueError(f"{folder.root} has fewer than two shards of positions; run `data` first")
    training = [path for index, path in enumerate(files) if index % HELD_OUT]
    return Dataset(training, seed), Dataset(files[::HELD_OUT], 0)
