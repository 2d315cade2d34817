"""The tree as lines of text: a row of figures for each node, and its reasons beneath."""

import textwrap
from collections.abc import Iterator
from typing import Final

from rich.text import Text

from pawnstar.explain.tree import Branch, Tree
from pawnstar.explain.why import Why
from pawnstar.terminal.console import Terminal

# Sure savings are green, gambles magenta and extra work yellow. What is routine stays dim.
STYLES: Final = {
    **dict.fromkeys(("cut", "table", "repetition", "mate-distance"), "green"),
    **dict.fromkeys(("null-move", "futility", "late-moves", "losing-captures"), "magenta"),
    **dict.fromkeys(("razoring", "probcut", "multi-cut", "reduced"), "magenta"),
    **dict.fromkeys(("move-futility", "history-pruning", "see-pruning"), "magenta"),
    **dict.fromkeys(("extended", "singular", "re-search", "aspiration"), "yellow"),
    **dict.fromkeys(("exact", "game-over"), "cyan"),
}
NARROWEST_TEXT: Final = 30


class Outline:
    def __init__(self, terminal: Terminal, tree: Tree) -> None:
        self.tree = tree
        self.bounds = ("≥", "≤") if terminal.has_unicode else (">=", "<=")
        guides = ("├ ", "└ ", "│ ") if terminal.has_unicode else ("+ ", "` ", "| ")
        self.fork, self.last_fork, self.trunk = guides
        # In a pipe a reason stays on one line, for grep.
        self.width = terminal.width if terminal.is_terminal else 1000
        self.label_width = label_width(tree.root)

    def lines(self) -> Iterator[Text]:
        yield from map(Text, self.tree.summary())
        yield Text()
        if self.tree.why:
            yield from why_lines(self.tree.why)
        heading = figures("depth", "window", "score", "nodes", "order")
        yield Text("move".ljust(self.label_width) + heading, "underline")
        yield from self.branch(self.tree.root, "", "")
        if self.tree.notes:
            yield Text()
            yield from map(Text, self.tree.notes)

    def branch(self, branch: Branch, lead: str, margin: str) -> Iterator[Text]:
        window, score = self.tree.window_text(branch), self.tree.score_text(branch, *self.bounds)
        row = figures(str(branch.depth), window, score, f"{branch.nodes:,}", branch.order or "")
        label = branch.label.ljust(self.label_width - len(lead))
        yield Text.assemble((lead, "dim"), (label, "bold" if branch.best else ""), row)
        indent = margin + (self.trunk if branch.children else "  ") + "  "
        room = max(self.width - len(indent), NARROWEST_TEXT)
        for reason in branch.reasons:
            for part in textwrap.wrap(reason.text, room, subsequent_indent="  "):
                yield Text.assemble((indent, "dim"), (part, STYLES.get(reason.kind, "dim")))
        for child in branch.children:
            if child is branch.children[-1]:
                yield from self.branch(child, margin + self.last_fork, margin + "  ")
            else:
                yield from self.branch(child, margin + self.fork, margin + self.trunk)


def why_lines(why: Why) -> Iterator[Text]:
    yield from (Text(line, "bold") for line in why.text)
    yield Text()
    yield Text(f"depth  {'best':<8}{'score':>7}  {why.move:>8}", "underline")
    for each in why.iterations:
        yield Text(f"{each.depth:>5}  {each.best:<8}{each.best_score:>7}  {each.score:>8}")
    yield Text()


def figures(depth: str, window: str, score: str, nodes: str, order: str) -> str:
    return f" {depth:>5} {window:>16} {score:>9} {nodes:>9}  {order}".rstrip()


def label_width(branch: Branch) -> int:
    return max([len(branch.label), *(2 + label_width(child) for child in branch.children)])
