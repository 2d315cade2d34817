"""What a search tells whoever watches it. `pawnstar explain` is built on this."""

from typing import Protocol

from pawnstar.search.node import Node


class Watcher(Protocol):
    """It may read the nodes that it is shown, but they are overwritten as the search goes on."""

    def enter(self, node: Node, depth: int, alpha: int, beta: int) -> bool:
        """A node's search begins. Says whether to hear of its children too."""

    def leave(self, score: int) -> None:
        """The search of the node last entered, and not yet left, has ended."""

    def note(self, node: Node, event: str, numbers: tuple[int, ...]) -> None:
        """A decision about that node, or about a child that is to be entered next."""
