"""Checks on the values that a caller passes. Each raises a `ValueError` that names the cause."""

import math


def require_whole(name: str, value: object, lowest: int, highest: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not lowest <= value <= highest:
        raise ValueError(f"{name} is a whole number from {lowest} to {highest:,}, not {value!r}")


def require_seconds(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise ValueError(f"{name} is a number of seconds, zero or more, not {value!r}")


def as_switch(name: str, value: object) -> bool:
    """Compiled code takes only a real `bool`, where the interpreter would take anything."""
    if value not in (True, False, None):
        raise ValueError(f"{name} is True or False, not {value!r}")
    return bool(value)
