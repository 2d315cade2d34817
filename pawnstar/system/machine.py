"""What the operating system can tell us, or do for us, about memory."""

import contextlib
import ctypes
import mmap
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Final

CACHE_LINE: Final = 64
SHORTS_PER_LINE: Final = CACHE_LINE // 2  # 16-bit numbers
HUGE_PAGE: Final = 2 << 20
MAP_FIXED: Final = 16
MADVISE_HUGE_PAGE: Final = 14
MADVISE_COLLAPSE: Final = 25
# For each version of Linux's control groups: their folder, and the files of limit and use.
GROUP_FILES: Final = {
    1: ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes"),
    2: ("sys/fs/cgroup", "memory.max", "memory.current"),
}


def available_megabytes(root: Path = Path("/")) -> int:
    """An upper estimate. Asking for more would succeed, and then get the engine killed."""
    if sys.platform == "win32":
        return sys.maxsize  # Windows refuses the allocation itself
    estimates = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    with contextlib.suppress(OSError):
        if found := re.search(r"MemAvailable: *(\d+)", (root / "proc/meminfo").read_text()):
            estimates.append(int(found[1]) << 10)
    with contextlib.suppress(OSError):
        estimates += room_in_control_groups(root)
    return max(0, min(estimates)) >> 20


def room_in_control_groups(root: Path) -> Iterator[int]:
    """The bytes left in the group of this process, and in each around it. A container is one."""
    memberships = (root / "proc/self/cgroup").read_text(errors="surrogateescape")
    for controllers, path in re.findall(r"(?m)^\d+:(|[^:]*\bmemory\b[^:]*):/(.*)", memberships):
        version = 1 if controllers else 2
        top, limit, use = GROUP_FILES[version]
        for group in (Path(path), *Path(path).parents):
            # A container may see only part of the path, and a group's limit may be "max".
            with contextlib.suppress(OSError, ValueError):
                folder = root / top / group
                room = int((folder / limit).read_text()) - int((folder / use).read_text())
                # Cached files count as used, but give way.
                cached = rf"(?m)^{'total_' if version == 1 else ''}(?:in)?active_file (\d+)"
                yield room + sum(map(int, re.findall(cached, (folder / "memory.stat").read_text())))


def address_of(array: object) -> int:
    """Where an array's first item lies."""
    description = (ctypes.c_size_t * 16)()  # room for a Py_buffer, which begins with the address
    ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(array), description, 0)
    address: int = description[0]
    ctypes.pythonapi.PyBuffer_Release(description)
    return address


def map_at_huge_page(descriptor: int, size: int) -> "memoryview[int]":
    """Linux gives a shared file huge pages only where it is mapped from the start of one.

    Python cannot ask for an address, so the file is laid over part of a larger mapping of its own.
    """
    room = memoryview(mmap.mmap(-1, size + HUGE_PAGE, flags=mmap.MAP_PRIVATE))
    start = -address_of(room) % HUGE_PAGE
    call, wanted = ctypes.CDLL(None, use_errno=True).mmap, address_of(room) + start
    call.argtypes = (ctypes.c_void_p, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_long)
    call.restype = ctypes.c_void_p
    rights, flags = mmap.PROT_READ | mmap.PROT_WRITE, mmap.MAP_SHARED | MAP_FIXED
    if call(wanted, size, rights, flags, descriptor, 0) != wanted:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return room[start : start + size]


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
            is_ours = name in ([], ["[heap]"], ["/memfd:pawnstar", "(deleted)"])
            if is_ours and permissions.startswith("rw-") and end - start > 2 * HUGE_PAGE:
                madvise(start, end - start, MADVISE_HUGE_PAGE)
                madvise(start, end - start, MADVISE_COLLAPSE)
