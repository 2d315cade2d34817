"""Large arrays of 64-bit words, for the hash tables."""

import mmap
from typing import Final, final

from pawnstar.core.flags import COMPILED
from pawnstar.core.native import i16, i64, u64, vec

WORD_SIZE: Final = 8
ZEROS: Final = bytes(1 << 20)


@final
class Words:
    """`size` words, at first zero, or those of a `buffer` that other processes share.

    Compiled code reads a vec without making a Python object, so it uses one where it can. But a
    vec cannot be shared, and its interpreted stand-in, a list, would take five times the memory.
    """

    def __init__(self, size: i64, buffer: "memoryview[int] | None" = None) -> None:
        if buffer is None and not COMPILED:
            buffer = memoryview(mmap.mmap(-1, size * WORD_SIZE))
        self.size: Final = size
        self.view: Final = None if buffer is None else buffer.cast("Q")
        self.private: Final = vec[u64]([0] * size) if buffer is None else vec[u64]()

    def read(self, index: i64) -> u64:
        if self.view is None:
            return self.private[index]
        return read_word(self.view, index)

    def prefetch(self, index: i64) -> None:
        """Start a word on its way from memory. The build makes these reads never wait."""
        if self.view is None:
            _word: u64 = self.private[index]
        else:
            prefetch_word(self.view, index)

    def write(self, index: i64, word: u64) -> None:
        if self.view is None:
            self.private[index] = word
        else:
            write_word(self.view, index, word)

    def clear(self) -> None:
        if self.view is None:
            words = self.private
            for index in range(len(words)):
                words[index] = 0
            return
        raw = self.view.cast("B")
        for start in range(0, len(raw), len(ZEROS)):
            piece = raw[start : start + len(ZEROS)]
            piece[:] = ZEROS[: len(piece)]


def prefetch_entry(table: vec[i16], index: i64) -> None:
    """As `Words.prefetch`, for a table of small numbers."""
    _entry: i16 = table[index]


# mypyc indexes a memoryview by way of Python objects. The build makes these three go direct.


def read_word(view: "memoryview[int]", index: i64) -> u64:
    return view[index]


def prefetch_word(view: "memoryview[int]", index: i64) -> None:
    read_word(view, index)


def write_word(view: "memoryview[int]", index: i64, word: u64) -> None:
    view[index] = word
