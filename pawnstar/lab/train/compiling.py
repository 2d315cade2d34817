"""Numba's compiler, as decorators that keep a function's type."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., object])
_njit: Any = numba.njit


def compiled(function: _Function) -> _Function:
    """Compile a function that may make arrays."""
    return cast(_Function, _njit(error_model="numpy", nogil=True)(function))


def kernel(function: _Function) -> _Function:
    """Compile a function that makes no arrays, and so need not count references to them."""
    return cast(_Function, _njit(error_model="numpy", nogil=True, _nrt=False)(function))


def inlined(function: _Function) -> _Function:
    """The same for a small one, which is written out wherever it is called."""
    options = {"error_model": "numpy", "nogil": True, "_nrt": False, "forceinline": True}
    return cast(_Function, _njit(**options)(function))
