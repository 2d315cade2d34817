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


WEIGHING: Final = Kernel(("vpmullw", "vpmaddwd"), ("smin", "smlal"))
KERNELS: Final = {
    "kernels___add_row": Kernel(("vpaddw",), ("add",)),
    "kernels___remove_row": Kernel(("vpsubw",), ("sub",)),
    "kernels___copy_row": WEIGHING,
    "kernels___apply_move": WEIGHING,
    "kernels___apply_capture": WEIGHING,
    "move_queue___greatest": Kernel(("vpmaxsd",), ("smax",)),
}
HELPERS: Final = ("kernels___wrapped", "kernels___lowered_square", "kernels___screlu")


def kernel_assembly(code: Translation, toolchain: Toolchain) -> dict[str, str]:
    """Each compiled apart from the engine, which takes a second and leaves none inlined."""
    functions = {each.name: each for each in functions_in(code.source.read_text(encoding="utf-8"))}
    source = f'{PRELUDE}#include "CPy.h"\n#include "vecs/librt_vecs.h"\n'
    source += "".join(functions[name].text() for name in (*HELPERS, *KERNELS))
    options = [option for option in toolchain.tuning() if option != "-fwhole-program"]
    options += [f"-I{path}" for path in code.headers]
    command = [*toolchain.compiler, *options, "-w", "-S", "-o", "-", "-x", "c", "-"]
    assembly = subprocess.check_output(command, input=source, text=True)
    return dict(re.findall(r"(?s)\nCPyDef_(\w+):(.*?)\.cfi_endproc", assembly))
