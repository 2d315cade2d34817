"""Finding the nets and the book: those that are named, or else those that the package ships."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Final, TypeVar

from pawnstar.nnue.files import Net, read_net
from pawnstar.nnue.original.weights import Weights
from pawnstar.search.choice import SearchName
from pawnstar.thinking.book import Book, read_book

SHIPPED_NETS: Final = {"modern": "nnue/modern.bin", "original": "nnue/pawnstar.bin"}
BOOK: Final = "pawnstar.book"
PARITY: Final = "parity"
PACKAGE: Final = Path(__file__).parents[1]

Asset = TypeVar("Asset")


def shipped(name: str) -> Path:
    """A wheel carries the files in `data`. In a checkout they lie beside the package."""
    return (PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parent) / name


class Nets:
    """Each search's net. A shipped one is read only when it is asked for.

    With `looks_around`, the original search finds its net as the C++ does.
    """

    def __init__(self, notify: Callable[[str], None], looks_around: bool = False) -> None:
        self.notify, self.looks_around = notify, looks_around
        self.loaded: dict[SearchName, Net] = {}

    def choose(self, name: str | Path | None) -> None:
        """Use the net so named, here or in PAWNSTAR_EVALFILE, or with neither the usual ones."""
        name = name or os.environ.get("PAWNSTAR_EVALFILE")
        if not name:
            self.loaded = {}
            return
        net: Net
        if name == PARITY:
            # Only this needs numpy in the compiled build, which takes longer than starting.
            from pawnstar.nnue.original.parity import parity_weights

            net, note = parity_weights(), "the parity net, made from its formula"
        else:
            net, note = read_net(Path(os.path.expanduser(name))), str(name)
        self.loaded["modern"] = net
        if isinstance(net, Weights):
            self.loaded["original"] = net
        else:
            note += ", for the modern search alone"
        self.notify(f"net: {note}")

    def of(self, search: SearchName) -> Net:
        if search not in self.loaded:
            read = read_original_net if search == "original" else read_net
            looks_around = self.looks_around and search == "original"
            self.loaded[search] = find("net", SHIPPED_NETS[search], read, looks_around, self.notify)
        return self.loaded[search]


def read_original_net(path: Path) -> Net:
    if not isinstance(net := read_net(path), Weights):
        raise ValueError(f"{path}: it is for the modern search alone")
    return net


def load_book(
    name: str | Path | None, notify: Callable[[str], None], looks_around: bool = False
) -> Book:
    if not name:
        return find("book", BOOK, read_book, looks_around, notify)
    book = read_book(Path(os.path.expanduser(name)))
    notify(f"book: {name}")
    return book


def find(
    kind: str,
    name: str,
    read: Callable[[Path], Asset],
    looks_around: bool,
    notify: Callable[[str], None],
) -> Asset:
    """The shipped file, unless there is one in the working directory or beside the program."""
    folders = (Path(), Path(sys.argv[0] if sys.argv else "").parent) if looks_around else ()
    nearby = dict.fromkeys(Path(os.path.abspath(folder / name)) for folder in folders)
    for path in filter(os.path.exists, nearby):
        try:
            asset = read(path)
        except ValueError as error:
            notify(f"passing over a {kind}: {error}")
        else:
            notify(f"{kind}: {path}")
            return asset
    asset = read(shipped(name))
    notify(f"{kind}: {shipped(name)}")
    return asset
