"""Batches of records, streamed from the shards in an order that a seed decides.

Shards are shuffled within themselves, so short blocks taken from many of them make a well mixed
batch. Any batch can be read without those before it, which is what lets training resume.
"""

from pathlib import Path

import numpy as np

from pawnstar.lab.train.folder import Folder
from pawnstar.lab.train.records import RECORD, Records

LEAST_BLOCK = 128
# A read from the disk costs about the same for any block, so a large batch has larger ones.
MOST_BLOCKS_IN_A_BATCH = 128
BLOCKS_IN_A_SHARD = 8  # at least, in the largest. Little data gets small blocks
# One shard in so many is never trained on: whole shards, because a game's positions are alike.
HELD_OUT = 100
VALIDATION_SIZE = 65_536


class Dataset:
    def __init__(self, files: list[Path], seed: int, block: int = LEAST_BLOCK) -> None:
        sizes = [path.stat().st_size for path in files]
        for path, size in zip(files, sizes, strict=True):
            if size % RECORD.itemsize or not size:
                raise ValueError(f"{path} is cut short; delete it, and run the command again")
        while block > 1 and max(sizes) < BLOCKS_IN_A_SHARD * block * RECORD.itemsize:
            block //= 2
        self._files, self._seed, self._block = files, seed, block
        self._firsts = np.cumsum([0] + [size // RECORD.itemsize // block for size in sizes])
        self._blocks = int(self._firsts[-1])
        self._epoch, self._order = -1, np.arange(0)

    def __len__(self) -> int:
        return self._blocks * self._block

    def keeps_pairs(self) -> bool:
        return self._block % 2 == 0

    def batch(self, number: int, size: int) -> Records:
        """Each pass over the data takes every block once, in a new order."""
        blocks = range(number * size // self._block, (number + 1) * size // self._block)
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
        length = self._block * RECORD.itemsize
        with self._files[shard].open("rb", buffering=0) as file:
            file.seek((block - self._firsts[shard]) * length)
            return file.read(length)


def split(folder: Folder, seed: int, batch: int = LEAST_BLOCK) -> tuple[Dataset, Dataset]:
    """The data to train on, and the data held out."""
    files = folder.shards()
    if len(files) < 2:
        raise ValueError(
            f"{folder.root} has fewer than two shards of positions, and one is held out"
        )
    training = [path for index, path in enumerate(files) if index % HELD_OUT]
    block = max(LEAST_BLOCK, batch // MOST_BLOCKS_IN_A_BATCH)
    return Dataset(training, seed, block), Dataset(files[::HELD_OUT], 0)
