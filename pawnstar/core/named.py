"""What the enums have in common, and how they behave beside python-chess's values."""

from enum import Enum, EnumType, IntEnum
from typing import TYPE_CHECKING, Any, NoReturn


class Named(IntEnum):
    """A number to the engine, and a name to people: `str(Square.E4)` is `e4`."""

    def __str__(self) -> str:
        return self.name.lower()


class NamedOrNone(Named):
    """The member NONE equals `None`, which is what python-chess has in its place."""

    def __eq__(self, other: object) -> bool:
        return self.name == "NONE" if other is None else int.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


class ColourType(EnumType):
    def __call__(cls, value: Any, *others: Any, **keywords: Any) -> Any:
        """Read python-chess's colours as it means them."""
        return super().__call__(
            int(not value) if isinstance(value, bool) else value, *others, **keywords
        )


def refuse_number(side: object) -> NoReturn:
    raise TypeError(
        "a Side is neither a number nor a truth value; python-chess takes `side is Side.WHITE`"
    )


class Colour(Enum, metaclass=ColourType):
    """Our White has the value 0, and python-chess's is True, which is 1.

    So this is no number. It equals python-chess's same colour, and any other such use raises.
    """

    def __str__(self) -> str:
        return self.name.lower()

    def __eq__(self, other: object) -> bool:
        if type(other) is int:
            refuse_number(self)
        return other is self or other is (self._value_ == 0)

    def __hash__(self) -> int:
        return int(self._value_ == 0)

    if not TYPE_CHECKING:  # or a type checker would let such uses pass
        __index__ = __bool__ = refuse_number
