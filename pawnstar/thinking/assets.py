"""Finding the net and the book: in the working directory, beside the program, then built in."""

import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Final, TypeVar

from pawnstar.nnue.formats import read_net
from pawnstar.nnue.weights import Weights
from pawnstar.thinking.book import Book, read_book

NET: Final = "nnue/pawnstar.bin"
BOOK: Final = "pawnstar.book"
PARITY: Final = "parity"
PACKAGE: Final = Path(__file__).parents[1]

Asset = TypeVar("Asset")


def load_net(name: str | Path | None, notify: Callable[[str], None]) -> Weights:
    """The net so named, here or in PAWNSTAR_EVALFILE, or a `ValueError`; else the first found."""
    name = name or os.environ.get("PAWNSTAR_EVALFILE")
    if name and name != PARITY:
        weights = read_net(Path(os.path.expanduser(name)))
        notify(f"net: {name}")
        return weights
    if not name and (found := first_readable("net", NET, read_net, notify)):
        return found
    # Only this needs numpy in the compiled build, and importing it takes longer than starting.
    from pawnstar.nnue.parity import parity_weights

    notify("net: the parity net, made from its formula")
    return parity_weights()


def load_book(name: str | Path | None, notify: Callable[[str], None]) -> Book | None:
    if name:
        book = read_book(Path(os.path.expanduser(name)))
        notify(f"book: {name}")
        return book
    found = first_readable("book", BOOK, read_book, notify)
    if found is None:
        notify("book: none found")
    return found


def first_readable(
    kind: str, name: str, read: Callable[[Path], Asset], notify: Callable[[str], None]
) -> Asset | None:
    for path in places(name):
        try:
            asset = read(path)
        except ValueError as error:
            notify(f"passing over a {kind}: {error}")
        else:
            notify(f"{kind}: {path}")
            return asset
    return None


def places(name: str) -> Iterator[Path]:
    program_folder = Path(sys.argv[0] if sys.argv else "").parent
    # A wheel carries the files in `data`. In a checkout they lie beside the package.
    built_in = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent
    paths = [folder / name for folder in (Path(), program_folder, built_in)]
    yield from dict.fromkeys(Path(os.path.abspath(path)) for path in paths if os.path.exists(path))
