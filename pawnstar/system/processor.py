"""Which optional x86 instructions this processor has, under the names that Linux gives them.

The build also loads this file, by itself, so it imports nothing from the package.
"""

import ctypes
import sys
from typing import Final

AVX2_LEVEL: Final = frozenset({"avx", "avx2", "bmi1", "bmi2", "fma", "movbe", "popcnt"})
# What a compiler may use unasked. Other flags differ between machines that run the same code.
RELEVANT: Final = ("abm", "avx", "bmi", "f16c", "fma", "gfni", "movbe", "popcnt", "sse4", "ssse3")
WINDOWS_AVX2_FEATURE: Final = 40


def instruction_sets() -> frozenset[str]:
    """Empty where that cannot be told, which leaves only the baseline build."""
    if sys.platform == "win32":
        has_avx2 = ctypes.windll.kernel32.IsProcessorFeaturePresent(WINDOWS_AVX2_FEATURE)
        return AVX2_LEVEL if has_avx2 else frozenset()
    if sys.platform == "darwin":
        answer, size = ctypes.c_int(0), ctypes.c_size_t(4)
        sysctl = ctypes.CDLL(None).sysctlbyname
        sysctl(b"hw.optional.avx2_0", ctypes.byref(answer), ctypes.byref(size), None, None)
        return AVX2_LEVEL if answer.value else frozenset()
    try:
        with open("/proc/cpuinfo", encoding="ascii", errors="replace") as file:
            flags = next((line for line in file if line.startswith("flags")), "")
    except OSError:
        return frozenset()
    return frozenset(flag for flag in flags.split() if flag.startswith(RELEVANT))
