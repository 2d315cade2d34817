"""What the enums have in common."""

from enum import IntEnum


class Named(IntEnum):
    """A number to the engine, and a name to people: `str(Square.E4)` is `e4`."""

    def __str__(self) -> str:
        return self.name.lower()
