"""Saving and restoring all that training needs in order to go on as if it had never stopped."""

import io
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pawnstar.system.files import replace_file
from training.model import Model


class Report(NamedTuple):
    """The losses after some step: the mean since the last report, and that on held-out data."""

    step: int
    training: float
    held_out: float


def save(path: Path, model: Model, history: list[Report]) -> None:
    buffer = io.BytesIO()
    arrays: dict[str, Any] = {"history": np.array(history), **model.arrays()}
    np.savez(buffer, **arrays)
    replace_file(path, buffer.getvalue())


def restore(path: Path, model: Model) -> list[Report]:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            for name, array in model.arrays().items():
                array[...] = saved[name]
            history = [Report(int(step), *losses) for step, *losses in saved["history"].tolist()]
    except (zipfile.BadZipFile, EOFError, KeyError, ValueError):
        raise ValueError(f"{path} is damaged; delete it to train from the start") from None
    model.round_rows()
    return history
