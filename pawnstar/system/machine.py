"""What the operating system can tell us, or do for us, about memory."""

import contextlib
import ctypes
import os
import re
import sys
from pathlib import Path
from typing import Final

CACHE_LINE: Final = 64
HUGE_PAGE: Final = 2 << 20
MADVISE_HUGE_PAGE: Final = 14
MADVISE_COLLAPSE: Final = 25
CONTAINER_LIMITS: Final = (
    "/sys/fs/cgroup/memory.max",
    "/sys/fs/cgroup/memory/memory.limit_in_bytes",
)


def available_megabytes() -> int:
    """An upper estimate. Asking for more would succeed, and then get the engine killed."""
    if sys.platform == "win32":
        return sys.maxsize  # Windows refuses the allocation itself
    estimates = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    with contextlib.suppress(OSError):
        if found := re.search(r"MemAvailable: *(\d+)", Path("/proc/meminfo").read_text()):
            estimates.append(int(found[1]) << 10)
    for path in CONTAINER_LIMITS:
        with contextlib.suppress(OSError, ValueError):
            estimates.append(int(Path(path).read_text()))
    return min(estimates) >> 20


def address_of(array: object) -> int:
    """Where an array's first item lies."""
    description = (ctypes.c_size_t * 16)()  # room for a Py_buffer, which begins with the address
    ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(array), description, 0)
    address: int = description[0]
    ctypes.pythonapi.PyBuffer_Release(description)
    return address


def prefer_huge_pages() -> None:
    """Ask Linux to hold our large allocations in 2 MB pages.

    The table and the net are read at random, and with 4 KB pages nearly every read also misses the
    processor's cache of addresses. The net is thousands of small blocks, so go by the memory map.
    """
    if sys.platform != "linux":
        return
    with contextlib.suppress(OSError):
        madvise = ctypes.CDLL(None).madvise
        madvise.argtypes = (ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int)
        for line in Path("/proc/self/maps").read_text(errors="replace").splitlines():
            addresses, permissions, _, _, _, *name = line.split()
            start, end = (int(address, 16) for address in addresses.split("-"))
            if permissions == "rw-p" and name in ([], ["[heap]"]) and end - start > 2 * HUGE_PAGE:
                madvise(start, end - start, MADVISE_HUGE_PAGE)
                madvise(start, end - start, MADVISE_COLLAPSE)
