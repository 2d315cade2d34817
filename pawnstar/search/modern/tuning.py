"""The constants by name, for a tuner. With PAWNSTAR_TUNE=1 each is a UCI option."""

import os
from collections.abc import Mapping
from typing import Final

from pawnstar.search.modern.constants import CONSTANTS, Constants

IS_TUNING: Final = os.environ.get("PAWNSTAR_TUNE", "").strip() not in ("", "0")
DEFAULTS: Final[dict[str, int]] = {
    name: getattr(Constants(), name) for name in dir(CONSTANTS) if not name.startswith("_")
}


def allowed_range(name: str) -> tuple[int, int]:
    return 1, 8 * DEFAULTS[name]


def changed_constants() -> dict[str, int]:
    values = {name: getattr(CONSTANTS, name) for name in DEFAULTS} if IS_TUNING else {}
    return dict(values.items() - DEFAULTS.items())


def set_constants(changed: Mapping[str, int]) -> None:
    """For the whole process. Those not named go back to their defaults."""
    for name, default in DEFAULTS.items():
        setattr(CONSTANTS, name, changed.get(name, default))
