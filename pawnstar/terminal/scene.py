"""What a game looks like: the board, the bar, and beside them the players, moves and analysis."""

import textwrap
from dataclasses import dataclass
from typing import Final

from rich.text import Text

from pawnstar.analysis.positions import PositionReport
from pawnstar.core.piece import BLACK, Side, opponent
from pawnstar.game.live_game import LiveGame
from pawnstar.game.time_control import LOW_TIME, clock_text
from pawnstar.system.text import printable
from pawnstar.terminal.board import BoardPicture, evaluation_bar
from pawnstar.terminal.console import Terminal

PANEL_WIDTH: Final = 31


@dataclass
class Scene:
    game: LiveGame
    bottom: Side
    report: PositionReport | None = None  # the engine's latest opinion
    is_from_book: bool = False
    hides_opinion: bool = False
    status: str = ""

    def basis(self) -> str:
        """What the engine's opinion rests on."""
        return "book" if self.is_from_book or not self.report else f"depth {self.report.depth}"

    def rows(self, terminal: Terminal, is_large: bool) -> list[Text]:
        game = self.game
        board = BoardPicture(terminal, game.position, self.bottom, game.last_move, is_large).rows()
        # The large board begins and ends with half a row, which the bar leaves alone.
        inset = [Text("  ")] * is_large
        bar = evaluation_bar(terminal, self.chances(), self.bottom, 15 if is_large else 8)
        if self.hides_opinion:
            bar = [Text("  ")] * len(bar)
        panel = self.large_panel() if is_large else self.small_panel()
        columns = zip(board, [*inset, *bar, *inset, Text("  ")], panel, strict=True)
        return [Text.assemble(left, " ", middle, "  ", right) for left, middle, right in columns]

    def chances(self) -> float:
        if outcome := self.game.outcome:
            return 0.5 if outcome.winner is None else float(outcome.winner is not BLACK)
        return self.report.lines[0].advantage.chances if self.report else 0.5

    def large_panel(self) -> list[Text]:
        top, bottom, gap = self.player(opponent(self.bottom)), self.player(self.bottom), Text()
        middle = [*self.opening(2), *self.moves(6), gap, *self.opinion(2)]
        return [gap, top, gap, *middle, gap, bottom, gap]

    def small_panel(self) -> list[Text]:
        top, bottom = self.player(opponent(self.bottom)), self.player(self.bottom)
        return [top, *self.opening(1), *self.moves(4), *self.opinion(1), bottom]

    def player(self, side: Side) -> Text:
        game = self.game
        is_to_move = side is game.position.side_to_move and not game.outcome
        name = printable(game.record.tags[side.name.title()])[:21]
        line = Text(f"{'>' if is_to_move else ' '} {name:<21}", "bold" if is_to_move else "")
        if (seconds := game.remaining(side)) is not None:
            style = "red" if seconds < LOW_TIME else ""
            line.append(f"{clock_text(seconds):>8}", style)
        return line

    def opening(self, height: int) -> list[Text]:
        name = self.game.opening or ""
        parts = textwrap.wrap(name, PANEL_WIDTH - 2, max_lines=height, placeholder="...")
        return [Text(f"  {part}", "dim") for part in parts] + [Text()] * (height - len(parts))

    def moves(self, height: int) -> list[Text]:
        start = self.game.record.start
        sans = ["..."] * (start.side_to_move is BLACK and bool(self.game.sans)) + self.game.sans
        rows = []
        for index in range(0, len(sans), 2)[-height:]:
            row = Text.assemble((f"{start.move_number + index // 2:>4}. ", "dim"))
            for ply, san in enumerate(sans[index : index + 2], start=index):
                row.append(f"{san:<9}", "bold" if ply == len(sans) - 1 else "")
            rows.append(row)
        return rows + [Text()] * (height - len(rows))

    def opinion(self, height: int) -> list[Text]:
        """A heading, and `height` rows of the engine's line."""
        rows = []
        if self.report and not self.hides_opinion:
            line = self.report.lines[0]
            rows.append(Text.assemble((f"  {line.advantage}", "bold"), f"  {self.basis()}"))
            # A number stays with its move.
            parts = textwrap.wrap(
                line.san.replace(". ", "."), PANEL_WIDTH - 2, break_on_hyphens=False
            )
            rows += [Text(f"  {part}", "dim") for part in parts[:height]]
        return rows + [Text()] * (height + 1 - len(rows))
