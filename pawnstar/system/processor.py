"""Which optional x86 instructions this processor has, under the names that Linux gives them.

The build also loads this file, by itself, so it imports nothing from the package.
"""

import importlib
import sys
from typing import Final

AVX2_LEVEL: Final = frozenset({"avx", "avx2", "bmi1", "bmi2", "fma", "movbe", "popcnt"})
# What a compiler may use unasked. Other flags differ between machines that run the same code.
RELEVANT: Final = ("abm", "avx", "bmi", "f16c", "fma", "gfni", "movbe", "popcnt", "sse4", "ssse3")


def instruction_sets() -> frozenset[str]:
    """Empty where that cannot be told, which leaves only the baseline build."""
    if sys.platform != "linux":
        # numpy asks the processor itself. Windows's own answer is "no" on Server 2019.
        features = importlib.import_module("numpy._core._multiarray_umath").__cpu_features__
        return AVX2_LEVEL if features["AVX2"] else frozenset()
    try:
        with open("/proc/cpuinfo", encoding="ascii", errors="replace") as file:
            flags = next((line for line in file if line.startswith("flags")), "")
    except OSError:
        return frozenset()
    return frozenset(flag for flag in flags.split() if flag.startswith(RELEVANT))
