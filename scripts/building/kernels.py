"""The loops that must become vector instructions, and what a compiler makes of them."""

import re
import subprocess
from dataclasses import dataclass
from typing import Final

from building.arithmetic import functions_in
from building.toolchain import Toolchain
from building.translate import Translation
from building.tuning import PRELUDE


@dataclass(frozen=True)
class Kernel:
    """The instructions to expect."""

    avx2: tuple[str, ...]
    neon: tuple[str, ...]
    avx2_by_clang: tuple[str, ...] = ()  # where it differs


WEIGHING: Final = Kernel(("vpmullw", "vpmaddwd"), ("smin", "smlal"))
KERNELS: Final = {
    "kernels___add_row": Kernel(("vpaddw",), ("add",)),
    "kernels___remove_row": Kernel(("vpsubw",), ("sub",)),
    "kernels___copy_row": WEIGHING,
    "kernels___apply_move": WEIGHING,
    "kernels___apply_capture": WEIGHING,
    "vector_kernels___add_and_remove": Kernel(("vpaddw", "vpsraw"), ("add", "sub")),
    "vector_kernels___multiply_pairs": Kernel(("vpmullw", "vpminsw"), ("mul", "smin")),
    # clang widens a number that several products share, and so multiplies in 32 bits.
    "vector_kernels___affine": Kernel(("vpmaddwd",), ("smlal",), ("vpmulld",)),
    "move_queue___greatest": Kernel(("vpmaxsd",), ("smax",)),
}


def kernel_assembly(code: Translation, toolchain: Toolchain) -> dict[str, str]:
    """Each compiled apart from the engine, which takes a second and leaves none inlined."""
    functions = {each.name: each for each in functions_in(code.source.read_text(encoding="utf-8"))}
    source = f'{PRELUDE}#include "CPy.h"\n#include "vecs/librt_vecs.h"\n'
    source += f'#include "{next(code.source.parent.glob("__native_internal_*.h"))}"\n'
    needed = set(KERNELS)
    while more := {callee for name in needed for callee in functions[name].callees()} - needed:
        needed |= more
    source += "".join(functions[name].text() for name in sorted(needed))
    options = [option for option in toolchain.tuning() if option != "-fwhole-program"]
    options += [f"-I{path}" for path in code.headers]
    command = [*toolchain.compiler, *options, "-w", "-S", "-o", "-", "-x", "c", "-"]
    assembly = subprocess.check_output(command, input=source, text=True)
    return dict(re.findall(r"(?s)\nCPyDef_(\w+):(.*?)\.cfi_endproc", assembly))
