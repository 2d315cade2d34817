"""A game as a tree of moves, in which a variation can be entered and added to."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from pawnstar.core.piece import WHITE
from pawnstar.interop.pgn.record import Game, Ply, comment_words, numbered
from pawnstar.interop.pgn.tokens import MOVE_NUMBER, TOKEN
from pawnstar.position import Position
from pawnstar.values import Move


@dataclass(eq=False, repr=False)
class GameNode:
    """A position, and the `move` from its `parent`. The first of the `children` is the main one."""

    position: Position
    parent: GameNode | None = None
    move: Move | None = None
    nags: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    children: list[GameNode] = field(default_factory=list)

    def add(self, move: Move) -> GameNode:
        self.children.append(GameNode(self.position.play(move), self, move))
        return self.children[-1]

    def main_line(self) -> Iterator[GameNode]:
        """From this node on."""
        yield (node := self)
        while node.children:
            yield (node := node.children[0])

    def siblings(self) -> list[GameNode]:
        """With this node among them."""
        return self.parent.children if self.parent else [self]

    def label(self, needs_number: bool) -> str:
        assert self.parent and self.move
        san = (before := self.parent.position).san(self.move)
        return numbered(before, san) if needs_number or before.side_to_move is WHITE else san


def tree_of(game: Game) -> GameNode:
    root = node = GameNode(game.start, comments=list(game.comments))
    for ply in game.plies:
        node = node.add(ply.move)
        node.nags, node.comments = list(ply.nags), list(ply.comments)
        for words in ply.sidelines:
            add_sideline(node, " ".join(words))
    return root


def add_sideline(node: GameNode, text: str) -> None:
    """It is strict PGN, and its moves are legal. What follows a null move becomes a comment."""
    forks, waiting, unplayed, depth = list[GameNode](), list[str](), list[str](), 0
    is_opening = False
    for token in TOKEN.finditer(text):
        word = token[0]
        if word == "--" or (unplayed and (depth or word != ")")):
            depth += (word == "(") - (word == ")")
            unplayed.append(word)
        elif word == "(":
            forks.append(node)
            node, is_opening = node.parent or node, True
        elif word == ")":
            (forks[-1] if is_opening else node).comments += [*waiting, " ".join(unplayed)]
            node, is_opening, waiting, unplayed = forks.pop(), False, [], []
        elif token.lastgroup == "comment":
            (waiting if is_opening else node.comments).append(word[1:-1].strip())
        elif word[0] == "$":
            node.nags += [] if is_opening else [int(word[1:])]
        elif not MOVE_NUMBER.fullmatch(word):
            node = node.add(node.position.parse_move(word))
            node.comments, waiting, is_opening = waiting, [], False


def in_written_order(first: GameNode) -> Iterator[GameNode | str]:
    """A line from its `first` move, with the variations within it between "(" and ")"."""
    for node in first.main_line():
        yield node
        if node is node.siblings()[0]:
            for other in node.siblings()[1:]:
                yield from ("(", *in_written_order(other), ")")


def game_of(root: GameNode, tags: dict[str, str]) -> Game:
    plies = [
        Ply(node.move, node.nags, node.comments, [*map(words_of, node.siblings()[1:])])
        for node in root.main_line()
        if node.move
    ]
    return Game({"Result": "*"} | tags, root.position, plies, root.comments)


def words_of(variation: GameNode) -> list[str]:
    words = ["("]
    for item in in_written_order(variation):
        if isinstance(item, str):
            words.append(item)
        else:
            words += [item.label(words[-1][-1] in "()}"), *(f"${nag}" for nag in item.nags)]
            words += [word for comment in item.comments for word in comment_words(comment)]
    return [*words, ")"]
