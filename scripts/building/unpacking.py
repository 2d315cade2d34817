"""The start of the single file. Compiled code cannot run from a zip, so it is unpacked, once."""

import os
import shutil
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

KEPT_SECONDS = 7 * 24 * 3600  # since a build was last started


def unpacked(archive: zipfile.ZipFile) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "pawnstar", "builds")
    folder = cache / archive.read("build-name").decode()
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        for other in cache.iterdir():
            with suppress(FileNotFoundError):
                if other.stat().st_mtime < time.time() - KEPT_SECONDS:
                    shutil.rmtree(other)
        # Many engines start at once, and the first to finish unpacking wins.
        with tempfile.TemporaryDirectory(dir=cache) as work:
            archive.extractall(Path(work, "all"))
            with suppress(OSError):
                Path(work, "all").rename(folder)
    os.utime(folder)
    return folder


if __name__ == "__main__":
    with zipfile.ZipFile(sys.path[0]) as own:
        sys.path[0] = str(unpacked(own))
    from pawnstar.cli import main

    words = sys.argv[1:]
    sys.exit(main(["bench", "--search", "modern", *words[1:]] if words[:1] == ["bench"] else words))
