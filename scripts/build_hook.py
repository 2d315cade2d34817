"""Hatchling's hook: compile the engine in a temporary folder, and add the result to the wheel.

PAWNSTAR_BUILD chooses `compiled` (for this processor; the default), `portable` (for any of the
platform) or `interpreted` (a pure wheel). PAWNSTAR_COUNTERS=0 compiles the counters out.
"""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any, Final

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

KINDS: Final = ("compiled", "portable", "interpreted")


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    work: tempfile.TemporaryDirectory[str] | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        kind = os.environ.get("PAWNSTAR_BUILD", "").strip().lower() or "compiled"
        if kind not in KINDS:
            raise ValueError(f"PAWNSTAR_BUILD is one of {', '.join(KINDS)}, not {kind!r}")
        # An editable install is for changing the source, which compiled code would not follow.
        if kind == "interpreted" or version == "editable":
            return
        project = Path(self.root)
        sys.path.insert(0, str(project / "scripts"))
        from building.toolchain import has_compiler, host_toolchain
        from building.translate import translate
        from building.variants import build_variants, host_variants

        self.work = tempfile.TemporaryDirectory(prefix="pawnstar-build-")
        work = Path(self.work.name)
        if not has_compiler(work):
            if kind == "portable":
                raise RuntimeError("a portable wheel needs a C compiler and Python's headers")
            self.app.display_warning("No C compiler or no Python.h: pawnstar will be interpreted.")
            return
        counting = os.environ.get("PAWNSTAR_COUNTERS") != "0"
        code = translate(project / "pawnstar", work, counting)
        variants = host_variants(portable=kind == "portable")
        compiled = build_variants(project, code, host_toolchain(), variants, work)
        build_data["force_include"][str(compiled)] = "pawnstar/compiled"
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.work is not None:
            self.work.cleanup()
