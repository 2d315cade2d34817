"""Running Windows programs here, in a Wine of their own that is gone afterwards."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from building.foreign import Needs, run

WINE: Final[Needs] = {"wine": "apt install wine wine64", "wineserver": "apt install wine"}


@contextmanager
def private_wine() -> Iterator[None]:
    """Within this, `wine` leaves the user's own Wine alone, and asks for no downloads."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="pawnstar-wine-") as prefix:
        os.environ.update(
            WINEPREFIX=prefix,
            WINEDEBUG="-all",
            WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",
            LC_ALL="C.UTF-8",  # for the names of files
        )
        # Started on demand, Wine's services would hold the first program's pipes open.
        quiet = subprocess.DEVNULL
        try:
            for command in (["wineserver", "--persistent"], ["wine", "wineboot", "--init"]):
                subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet, check=True)
            yield
        finally:
            subprocess.run(["wineserver", "--kill"])
            run("wineserver", "--wait")
            os.environ.clear()
            os.environ.update(before)
