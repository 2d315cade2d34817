"""Machine integers and packed arrays, with stand-ins for the interpreter.

mypyc turns these types into C's. Interpreted, they are `int` and `list`, so nothing but Python is
needed. The one difference to remember is that an `int` never wraps: code that relies on wrapping
masks its result, which costs nothing once compiled.

Two more habits are for mypyc's sake. `number: i64 = square` is its quick way to get an enum's
number, and `Final` and `@final` let it fold constants and call methods directly.
"""

from typing import TYPE_CHECKING

__all__ = ["i16", "i32", "i64", "u8", "u64", "vec"]

if TYPE_CHECKING:
    from librt.vecs import vec
    from mypy_extensions import i16, i32, i64, u8, u64
else:
    i16 = i32 = i64 = u8 = u64 = int
    vec = list
