"""Saving and restoring all that training needs in order to go on as if it had never stopped."""

import zipfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from pawnstar.lab.train.records import Board, Floats, Records
from pawnstar.nnue.files import Net
from pawnstar.system.files import OutputFile


class Model(Protocol):
    """A net of either kind, as it is trained."""

    threads: ThreadPoolExecutor

    def arrays(self) -> Mapping[str, NDArray[Any]]:
        """All that learning changes. After writing into these, call `refresh`."""

    def refresh(self) -> None: ...
    def start_from(self, net: Net) -> None: ...
    def net_bytes(self) -> bytes: ...

    def predict(self, boards: Board) -> Floats:
        """The log-odds of winning, for white, who is to move."""

    def prepare(self, records: Records) -> Any:
        """A batch for `learn`. It is made on another thread, a step ahead."""

    def learn(self, prepared: Any, rate: float, step: int, progress: float) -> float:
        """One step of gradient descent. Returns the loss before it."""


class Report(NamedTuple):
    """The losses after some step: the mean since the last report, and that on held-out data."""

    step: int
    training: float
    held_out: float


def save(file: OutputFile, model: Model, history: list[Report]) -> None:
    arrays: dict[str, Any] = {"history": np.array(history), **model.arrays()}
    with file.replacing() as opened:
        np.savez(opened, **arrays)


def restore(path: Path, model: Model) -> list[Report]:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            for name, array in model.arrays().items():
                array[...] = saved[name]
            history = [Report(int(step), *losses) for step, *losses in saved["history"].tolist()]
    except (zipfile.BadZipFile, EOFError, KeyError, ValueError):
        raise ValueError(f"{path} is damaged; delete it to train from the start") from None
    model.refresh()
    return history
