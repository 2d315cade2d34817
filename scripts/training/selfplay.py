"""Quick, varied Stockfish games, written down with every variation that the searches printed.

The games only supply positions; labels come later. So variety counts for more than good play.

A shard is text that depends on its seed alone. Each line is one searched position:

    FEN;result;score moves;score moves...

The result (1, 0 or -1) and the scores (centipawns) are the mover's. Variations come deepest and
best first, without those that merely begin an earlier one.
"""

import math
import re
from random import Random

from training import starts
from training.stockfish import MOST_POSITIONS, Line, Stockfish

OPENING_PLIES = 8
MOST_PLIES = 240
# Shuffling adds few new positions, and so does a rout.
MOST_IDLE_PLIES = 24
ROUT = 450

_SQUARES = {
    file + rank: 9 * row + column
    for row, rank in enumerate("87654321")
    for column, file in enumerate("abcdefgh")
}
_RIGHTS_LOST = {"e1": "KQ", "h1": "K", "a1": "Q", "e8": "kq", "h8": "k", "a8": "q"}
_GAP = re.compile("1{2,}")


class Game:
    """A game in progress. It trusts Stockfish's moves, so it needs no rules but their effects."""

    def __init__(self, fen: str, patience: int) -> None:
        placement, turn, self.rights, self.en_passant = fen.split()[:4]
        # The FEN's own layout, slashes and all, with a "1" for each empty square.
        self.cells = [*"".join("1" * int(c) if c.isdigit() else c for c in placement)]
        self.white = turn == "w"
        self.patience = patience
        self.idle_plies = self.rout_plies = self.white_score = 0
        self.records: dict[str, str] = {}
        self.fen = self._fen()

    @property
    def score(self) -> int:
        """The last search's score, for the side now to move."""
        return self.white_score if self.white else -self.white_score

    @property
    def is_over(self) -> bool:
        return (
            self.fen in self.records
            or self.idle_plies > MOST_IDLE_PLIES
            or self.rout_plies > self.patience
        )

    def record(self, lines: list[Line]) -> None:
        kept = ""
        for line in _deepest_first(lines):
            if f" {line.moves}" not in kept:
                kept += f";{line.score} {line.moves}"
        self.records[self.fen] = kept

    def play(self, line: Line) -> None:
        """Make the line's first move."""
        move = line.moves.partition(" ")[0]
        cells, origin, target = self.cells, _SQUARES[move[:2]], _SQUARES[move[2:4]]
        man = cells[origin]
        self.idle_plies = 0 if man in "Pp" or cells[target] != "1" else self.idle_plies + 1
        if man in "Pp" and move[2:4] == self.en_passant:
            cells[_SQUARES[move[2] + move[1]]] = "1"
        if man in "Kk" and abs(target - origin) == 2:
            corner = origin + 3 if target > origin else origin - 4
            cells[(origin + target) // 2], cells[corner] = cells[corner], "1"
        self.en_passant = "-"
        if man in "Pp" and abs(target - origin) == 18:
            self.en_passant = move[0] + ("3" if self.white else "6")
        for right in _RIGHTS_LOST.get(move[:2], "") + _RIGHTS_LOST.get(move[2:4], ""):
            self.rights = self.rights.replace(right, "") or "-"
        cells[origin] = "1"
        cells[target] = (move[4:].upper() if self.white else move[4:]) or man
        self.white_score = line.score if self.white else -line.score
        self.rout_plies = self.rout_plies + 1 if abs(line.score) > ROUT else 0
        self.white = not self.white
        self.fen = self._fen()

    def text(self) -> str:
        """The game's lines of the shard. Its last score decides the result."""
        result = (self.white_score > ROUT // 2) - (self.white_score < -ROUT // 2)
        return "".join(
            f"{fen};{result if ' w ' in fen else -result}{lines}\n"
            for fen, lines in self.records.items()
        )

    def _fen(self) -> str:
        placement = _GAP.sub(lambda gap: str(len(gap[0])), "".join(self.cells))
        return f"{placement} {'w' if self.white else 'b'} {self.rights} {self.en_passant}"


def play_shard(stockfish: Stockfish, seed: str, games: int = MOST_POSITIONS) -> str:
    """Play games side by side, a ply of each at a time. A quarter of them start as endings."""
    random = Random(seed)
    stockfish.ask("ucinewgame")
    from_openings = [_new_game(starts.opening(random), random) for _ in range(games - games // 4)]
    from_endings = [_new_game(starts.ending(random), random) for _ in range(games // 4)]
    playing = from_openings
    for ply in range(MOST_PLIES):
        if ply == OPENING_PLIES:
            playing = playing + from_endings
        if ply < OPENING_PLIES:
            width, temperature = 10, 35
        else:
            width, temperature = random.choice([1, 1, 1, 1, 2, 4]), 15
        questions = [(game.fen, _depth(game, width, random)) for game in playing]
        for game, lines in zip(playing, stockfish.search(questions, width), strict=True):
            game.record(lines)
            if lines:
                game.play(_choose(lines, temperature, random))
        playing = [game for game in playing if not game.is_over]
    return "".join(game.text() for game in from_openings + from_endings)


def _new_game(fen: str, random: Random) -> Game:
    return Game(fen, patience=40 if random.random() < 0.15 else 3)


def _depth(game: Game, width: int, random: Random) -> int:
    """The side that is behind thinks harder, so more games stay close as far as the ending."""
    if width > 2:
        return 2 if width > 4 else 3
    return random.choice([3, 4]) + (game.score < -60) - (game.score > 120)


def _deepest_first(lines: list[Line]) -> list[Line]:
    width = lines[-1].rank if lines else 1
    return [line for end in range(len(lines), 0, -width) for line in lines[end - width : end]]


def _choose(lines: list[Line], temperature: int, random: Random) -> Line:
    last = lines[-lines[-1].rank :]
    best = max(line.score for line in last)
    return random.choices(last, [math.exp((line.score - best) / temperature) for line in last])[0]
