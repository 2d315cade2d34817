"""The moves on the analysis board, and the user's place among them."""

from typing import Final

from pawnstar.interop.pgn.record import Game, format_game
from pawnstar.interop.pgn.tokens import GLYPHS
from pawnstar.interop.pgn.variations import GameNode, game_of, in_written_order, tree_of
from pawnstar.pages.steps import legal_steps, plain, steps
from pawnstar.server.news import News

MAX_MOVES: Final = 5000
SIGNS: Final = {nag: sign for sign, nag in GLYPHS.items()}


class Analysing:
    """The page names a node by its place in `nodes`."""

    def __init__(self, news: News, game: Game) -> None:
        self.news, self.tags, self.root = news, game.tags, tree_of(game)
        self.node = [*self.root.main_line()][-1]
        self.nodes, self.labels = list[GameNode](), dict[GameNode, str]()
        if len(self.written()) > MAX_MOVES:
            raise ValueError(f"the game is over the limit of {MAX_MOVES:,} moves and variations")
        self.show_moves()

    def written(self) -> list[GameNode | str]:
        return [*in_written_order(self.root)]

    def pgn(self) -> str:
        return format_game(game_of(self.root, self.tags))

    def move(self, text: str) -> None:
        move = self.node.position.parse_move(text)
        if known := [child for child in self.node.children if child.move == move]:
            self.go_to(known[0])
        elif len(self.nodes) >= MAX_MOVES:
            raise ValueError(f"the board holds {MAX_MOVES:,} moves at most")
        else:
            self.node = self.node.add(move)
            self.show_moves()

    def delete(self) -> None:
        """The move that led here, and all after it."""
        if self.node.parent:
            self.node.parent.children.remove(self.node)
            self.node = self.node.parent
            self.show_moves()

    def neighbours(self) -> dict[str, GameNode]:
        node, siblings = self.node, self.node.siblings()
        place, onward = siblings.index(node), [*node.main_line()]
        return {
            "start": self.root,
            "back": node.parent or node,
            "forward": onward[:2][-1],
            "end": onward[-1],
            "up": siblings[place - 1],
            "down": siblings[(place + 1) % len(siblings)],
        }

    def go_to(self, node: GameNode) -> None:
        self.node, before = node, node.parent or node
        outcome = node.position.outcome()
        place = {
            "node": self.nodes.index(node),
            "fen": node.position.fen(),
            "before": before.position.fen(),
            "steps": steps(before.position, [node.move] if node.move else []),
            "legal": legal_steps(node.position),
            "outcome": outcome and str(outcome),
        }
        self.news.publish("place", place)

    def show_moves(self) -> None:
        self.nodes, shown = [], list[object]()
        for item in self.written():
            if isinstance(item, str):
                shown.append(item)
                continue
            if item.parent and item not in self.labels:
                signs = "".join(SIGNS.get(nag, "") for nag in item.nags)
                self.labels[item] = item.label(needs_number=True) + signs
            shown.append([len(self.nodes), self.labels.get(item), plain(item.comments)])
            self.nodes.append(item)
        self.news.publish("moves", {"tags": self.tags, "items": shown})
        self.go_to(self.node)
