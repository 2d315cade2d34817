"""A learner's evaluation, from `--eval my_file.py`.

The file defines `evaluate(position)`. What it prints goes to standard error, so that it cannot end
up in a PGN, and whatever it raises becomes a `ValueError` that names the line.
"""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Final

from pawnstar.position import Position
from pawnstar.system.decoding import read_lines
from pawnstar.system.files import check_file

MAX_SIZE: Final = 16 << 20


@dataclass(frozen=True)
class EvaluationFile:
    """Stands for the function, and pickles as the file's name, so that a worker can load it."""

    path: Path

    @classmethod
    def checked(cls, name: str) -> EvaluationFile:
        path = Path(name).expanduser().absolute()
        load(path)
        return cls(path)

    def __call__(self, position: Position) -> float:
        function = load(self.path)
        try:
            with redirect_stdout(sys.stderr):
                return function(position)
        except Exception as error:
            raise ValueError(f"{described(error, self.path)}, in {position.fen()}") from error


@cache
def load(path: Path) -> Callable[[Position], float]:
    check_file(path, MAX_SIZE)
    source = "\n".join(read_lines(path))
    module = sys.modules["pawnstar_evaluation"] = ModuleType("pawnstar_evaluation")
    module.__file__ = str(path)
    sys.path.append(str(path.parent))  # as for a script, the files beside it can be imported
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        raise ValueError(described(error, path)) from error
    function: Callable[[Position], float] | None = getattr(module, "evaluate", None)
    if not callable(function):
        raise ValueError(f"{path.name} must define a function evaluate(position)")
    return function


def described(error: BaseException, path: Path) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    place = f"{path.name}, line {lines[-1]}" if lines else path.name
    return f"{place}: {type(error).__name__}: {error}"
