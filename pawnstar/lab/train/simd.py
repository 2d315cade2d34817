"""Vectors of numbers that Numba keeps in SIMD registers. Nothing here is about chess.

Numba vectorises simple loops, but it keeps a running sum of rows in memory, and it widens small
integers to 64 bits. With this type such loops run several times as fast, on any processor:

    load(array, start, 64)      so many numbers of a contiguous array, whatever its shape
    store(array, start, vector) the reverse, converting to the array's type
    item(array, place)          one number of it
    zeros(np.int32, 64)
    convert(vector, np.int32)   floats are rounded to the nearest, by way of 32 bits
    total(vector)               the sum of its numbers
    nonzero(vector)             for 64 numbers, a bit for each that is not zero
    first_bit(bits)             the place of the lowest bit that is set
    prefetch(array, start)
    a + b, a - b, a * b, a / b, a >> b, minimum(a, b), maximum(a, b), sqrt(a)
    keep_below(a, b, c)         a where b < c, and elsewhere zero

A vector's length must be a constant. A result has the type of `a`; `b` and `c` may be one number.
Integers wrap, and no index is checked.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils
from numpy.typing import NDArray

_numba: Any = extending
_types: Any = types
_cgutils: Any = cgutils
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = _numba.intrinsic(
    prefer_literal=True
)
_INT32 = ir.IntType(32)
_FUSED = ("contract",)  # lets a product and a sum become one instruction


def aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A contiguous copy that starts on a cache line, so that no load straddles two."""
    space = np.empty(array.nbytes + 64, np.uint8)
    start = -space.ctypes.data % 64
    copy = space[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


class _Vector(_types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, length: int) -> None:
        self.element, self.length = element, length
        self.is_float = isinstance(element, types.Float)
        super().__init__(name=f"Vector({element}, {length})")


@_numba.register_model(_Vector)
class _VectorModel(_numba.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.length))


@_intrinsic
def load(_: Any, array: Any, start: Any, length: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = context.get_value_type(signature.return_type)
        return builder.load(_address(context, builder, array, values, kind), align=1)

    if array.layout != "C" or not isinstance(length, types.IntegerLiteral):
        return None
    return _Vector(array.dtype, length.literal_value)(array, types.int64, length), emit


@_intrinsic
def item(_: Any, array: Any, place: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = context.get_value_type(array.dtype)
        number = builder.load(_address(context, builder, array, values, kind))
        return context.cast(builder, number, array.dtype, signature.return_type)

    result = array.dtype if isinstance(array.dtype, types.Float) else types.int64
    return (result(array, types.int64), emit) if array.layout == "C" else None


@_intrinsic
def store(_: Any, array: Any, start: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        value = _as(context, builder, values[2], vector, _Vector(array.dtype, vector.length))
        builder.store(value, _address(context, builder, array, values, value.type), align=1)

    return (types.none(array, types.int64, vector), emit) if array.layout == "C" else None


@_intrinsic
def prefetch(_: Any, array: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, array, values, ir.IntType(8))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, *map(_INT32, (0, 3, 1)))

    return types.none(array, types.int64), emit


@_intrinsic
def zeros(_: Any, kind: Any, length: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.get_constant_null(signature.return_type)

    if not isinstance(length, types.IntegerLiteral):
        return None
    return _Vector(kind.instance_type, length.literal_value)(kind, length), emit


@_intrinsic
def convert(_: Any, vector: Any, kind: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _as(context, builder, values[0], vector, signature.return_type)

    return _Vector(kind.instance_type, vector.length)(vector, kind), emit


@_intrinsic
def total(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        add = builder.fadd if vector.is_float else builder.add
        value, half = values[0], vector.length // 2
        while half:
            low = builder.shuffle_vector(value, value, _indices([*range(half)]))
            high = builder.shuffle_vector(value, value, _indices([*range(half, 2 * half)]))
            value, half = add(low, high), half // 2
        return builder.extract_element(value, _INT32(0))

    return vector.element(vector), emit


@_intrinsic
def nonzero(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        flags = builder.icmp_unsigned("!=", values[0], values[0].type(None))
        return builder.bitcast(flags, ir.IntType(64))

    return types.uint64(vector), emit


@_intrinsic
def first_bit(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(1))

    return types.int64(types.uint64), emit


@_intrinsic
def sqrt(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _call(builder, f"llvm.sqrt.v{vector.length}f32", values[0].type, values[0])

    return vector(vector), emit


@_intrinsic
def keep_below(_: Any, kept: Any, tested: Any, bound: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        limit = _as(context, builder, values[2], bound, tested)
        left = _as(context, builder, values[1], tested, tested)
        return builder.select(_less(builder, tested, left, limit), values[0], values[0].type(None))

    return kept(kept, tested, bound), emit


def _binary(operation: Callable[[Any, _Vector, Any, Any], Any]) -> Callable[..., Any]:
    """Make an intrinsic from operation(builder, the type of both operands, left, right)."""

    def typer(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return operation(
                builder, left, values[0], _as(context, builder, values[1], right, left)
            )

        return left(left, right), emit

    return _intrinsic(typer)


def _operator(name: str, for_integers: str, for_floats: str) -> None:
    intrinsic = _binary(
        lambda builder, kind, a, b: (
            getattr(builder, for_floats)(a, b, flags=_FUSED)
            if kind.is_float
            else getattr(builder, for_integers)(a, b)
        )
    )

    def choose(left, right):  # type: ignore[no-untyped-def]  # Numba compares the two signatures.
        return (lambda left, right: intrinsic(left, right)) if type(left) is _Vector else None

    for symbol in (name, f"i{name}"):
        _numba.overload(getattr(operator, symbol))(choose)


def _less(builder: Any, kind: _Vector, left: Any, right: Any) -> Any:
    if kind.is_float:
        return builder.fcmp_ordered("<", left, right)
    return (builder.icmp_signed if kind.element.signed else builder.icmp_unsigned)("<", left, right)


_operator("add", "add", "fadd")
_operator("sub", "sub", "fsub")
_operator("mul", "mul", "fmul")
_operator("truediv", "sdiv", "fdiv")
_operator("rshift", "ashr", "")
minimum = _binary(lambda builder, kind, a, b: builder.select(_less(builder, kind, a, b), a, b))
maximum = _binary(lambda builder, kind, a, b: builder.select(_less(builder, kind, b, a), a, b))


def _address(context: Any, builder: Any, array: Any, values: Any, kind: Any) -> Any:
    data = context.make_array(array)(context, builder, values[0]).data
    return builder.bitcast(builder.gep(data, [values[1]]), kind.as_pointer())


def _as(context: Any, builder: Any, value: Any, source: Any, target: _Vector) -> Any:
    """A number or a vector, as a vector of the target's type."""
    kind = context.get_value_type(target)
    if not isinstance(source, _Vector):
        number = context.cast(builder, value, source, target.element)
        first = builder.insert_element(kind(None), number, _INT32(0))
        return builder.shuffle_vector(first, first, _indices([0] * target.length))
    if source == target:
        return value
    if source.is_float:
        nearest = _call(builder, f"llvm.rint.v{source.length}f32", value.type, value)
        whole = builder.fptosi(nearest, ir.VectorType(_INT32, source.length))
        return builder.trunc(whole, kind) if target.element.bitwidth < 32 else whole
    if target.is_float:
        return (builder.sitofp if source.element.signed else builder.uitofp)(value, kind)
    if target.element.bitwidth < source.element.bitwidth:
        return builder.trunc(value, kind)
    return (builder.sext if source.element.signed else builder.zext)(value, kind)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(_cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _indices(numbers: list[int]) -> Any:
    return ir.VectorType(_INT32, len(numbers))(numbers)
