"""A row of 64 numbers that compiled code keeps in SIMD registers. Nothing here is about chess.

Numba vectorises simple loops, but it keeps a running sum of rows in memory, and it widens small
integers to 64 bits. With this type such loops run several times as fast, on any processor:

    load(array, n)           the nth run of 64 numbers in a contiguous array, whatever its shape
    store(array, n, lanes)   the reverse, converting to the array's type
    zeros(np.int32)
    convert(lanes, np.int32) floats become integers by dropping the fraction
    total(lanes)             the sum of all 64
    a + b, a * b, minimum(a, b), maximum(a, b), below(a, b)

The result of the last five has the type of `a`; `b` may be one number. `below` gives 1 or 0.
Integers wrap, and no index is checked.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numpy.typing import NDArray

LANES = 64

_numba: Any = extending
_types: Any = types
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = _numba.intrinsic


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A contiguous copy that starts on a cache line, so that no load straddles two."""
    space = np.empty(array.nbytes + 64, np.uint8)
    start = -space.ctypes.data % 64
    copy = space[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


class _LanesType(_types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(name=f"Lanes({element})")


@_numba.register_model(_LanesType)
class _LanesModel(_numba.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        element = manager.lookup(lanes.element).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, LANES))


@_intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=1)

    return (_LanesType(array.dtype)(array, types.int64), emit) if array.layout == "C" else None


@_intrinsic
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        converted = _convert(context, builder, values[2], lanes.element, array.dtype)
        builder.store(converted, _address(context, builder, signature, values), align=1)

    return (types.none(array, types.int64, lanes), emit) if array.layout == "C" else None


@_intrinsic
def zeros(_: Any, kind: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.get_constant_null(signature.return_type)

    return _LanesType(kind.instance_type)(kind), emit


@_intrinsic
def convert(_: Any, lanes: Any, kind: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _convert(context, builder, values[0], lanes.element, kind.instance_type)

    return _LanesType(kind.instance_type)(lanes, kind), emit


@_intrinsic
def total(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        add = builder.fadd if _is_float(lanes.element) else builder.add
        vector, half = values[0], LANES // 2
        while half:
            low = builder.shuffle_vector(vector, vector, _indices([*range(half)]))
            high = builder.shuffle_vector(vector, vector, _indices([*range(half, 2 * half)]))
            vector, half = add(low, high), half // 2
        return builder.extract_element(vector, ir.IntType(32)(0))

    return lanes.element(lanes), emit


def _binary(operation: Callable[[Any, bool, Any, Any], Any]) -> Callable[..., Any]:
    """Make an intrinsic from operation(builder, whether the lanes are floats, left, right)."""

    def typer(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            first, second = values
            if isinstance(right, _LanesType):
                second = _convert(context, builder, second, right.element, left.element)
            else:
                number = context.cast(builder, second, right, left.element)
                second = builder.insert_element(first, number, ir.IntType(32)(0))
                second = builder.shuffle_vector(second, second, _indices([0] * LANES))
            return operation(builder, _is_float(left.element), first, second)

        return left(left, right), emit

    return _intrinsic(typer)


def _less(builder: Any, floats: bool, left: Any, right: Any) -> Any:
    return (builder.fcmp_ordered if floats else builder.icmp_signed)("<", left, right)


def _overload(symbols: list[Any], intrinsic: Callable[..., Any]) -> None:
    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba compares the two signatures.
        return (lambda left, right: intrinsic(left, right)) if type(left) is _LanesType else None

    for symbol in symbols:
        _numba.overload(symbol)(choose)


_add = _binary(lambda builder, floats, a, b: (builder.fadd if floats else builder.add)(a, b))
_multiply = _binary(lambda builder, floats, a, b: (builder.fmul if floats else builder.mul)(a, b))
_overload([operator.add, operator.iadd], _add)
_overload([operator.mul, operator.imul], _multiply)
minimum = _binary(lambda builder, floats, a, b: builder.select(_less(builder, floats, a, b), a, b))
maximum = _binary(lambda builder, floats, a, b: builder.select(_less(builder, floats, b, a), a, b))
below = _binary(
    lambda builder, floats, a, b: builder.select(
        _less(builder, floats, a, b), a.type([1] * LANES), a.type(None)
    )
)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = signature.args[0]
    data = context.make_array(array)(context, builder, values[0]).data
    vectors = context.get_value_type(_LanesType(array.dtype)).as_pointer()
    return builder.gep(builder.bitcast(data, vectors), [values[1]])


def _convert(context: Any, builder: Any, vector: Any, source: Any, target: Any) -> Any:
    if source == target:
        return vector
    if _is_float(source):
        instruction = builder.fptosi
    elif _is_float(target):
        instruction = builder.sitofp if source.signed else builder.uitofp
    elif target.bitwidth < source.bitwidth:
        instruction = builder.trunc
    else:
        instruction = builder.sext if source.signed else builder.zext
    return instruction(vector, context.get_value_type(_LanesType(target)))


def _indices(numbers: list[int]) -> Any:
    return ir.VectorType(ir.IntType(32), len(numbers))(numbers)


def _is_float(element: Any) -> bool:
    return isinstance(element, types.Float)
