"""Memory shared with worker processes, which vanishes with the last of them.

It has no name in any folder, so nothing can be left behind, even by SIGKILL, and a container's
small /dev/shm does not limit it.
"""

import mmap
import os
import sys
import tempfile
import uuid
from dataclasses import dataclass
from typing import Final

from pawnstar.core.words import WORD_SIZE
from pawnstar.search.limits import MAX_THREADS
from pawnstar.system.machine import map_at_huge_page

# The table is followed by control words, which start with the number of the current search.
# Each worker's own words are a cache line apart, so that writing them slows no other.
CURRENT_SEARCH: Final = 0
WORDS_PER_WORKER: Final = 8
CONTROL_SIZE: Final = WORD_SIZE * WORDS_PER_WORKER * MAX_THREADS


def nodes_word(worker: int) -> int:
    return WORDS_PER_WORKER * worker


def finished_word(worker: int) -> int:
    """Holds the number of the last search that this worker finished."""
    return WORDS_PER_WORKER * worker + 1


@dataclass(frozen=True)
class SharedMemory:
    """What a process needs to attach: an inherited file descriptor, or on Windows a name."""

    size: int
    descriptor: int = -1
    name: str = ""

    @classmethod
    def create(cls, table_size: int) -> "SharedMemory":
        size = CONTROL_SIZE + table_size
        if sys.platform == "win32":
            return cls(size, name=f"pawnstar-{uuid.uuid4().hex}")
        descriptor = nameless_file()
        try:
            os.ftruncate(descriptor, size)
            if sys.platform == "linux":
                # Claim it now, or running short later would kill the engine with SIGBUS.
                os.posix_fallocate(descriptor, 0, size)
        except OSError:
            os.close(descriptor)
            raise
        return cls(size, descriptor)

    def attach(self) -> tuple["memoryview[int]", "memoryview[int]"]:
        """The control words, and the bytes of the table."""
        if sys.platform == "win32":
            whole = memoryview(mmap.mmap(-1, self.size, tagname=self.name))
        elif sys.platform == "linux":
            whole = map_at_huge_page(self.descriptor, self.size)
        else:
            whole = memoryview(mmap.mmap(self.descriptor, self.size))
        return whole[-CONTROL_SIZE:].cast("Q"), whole[:-CONTROL_SIZE]

    def inherited_descriptors(self) -> list[int]:
        return [] if self.name else [self.descriptor]

    def close(self) -> None:
        for descriptor in self.inherited_descriptors():
            os.close(descriptor)


def nameless_file() -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("pawnstar")
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())
