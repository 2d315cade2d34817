"""The running totals of a match, from the first engine's side. Games may arrive in any order."""

from collections import Counter
from dataclasses import replace

from pawnstar.lab.match.rating import SPRT_BOUND, log_likelihood_ratio
from pawnstar.lab.match.records import GameRecord
from pawnstar.lab.match.settings import Sprt


class Standings:
    def __init__(self) -> None:
        self.attempts: list[GameRecord] = []  # every game, replayed or not
        self.games: dict[int, GameRecord] = {}  # those that count, by number
        self.replays: Counter[int] = Counter()
        self.results = [0, 0, 0]  # losses, draws, wins
        self.pairs = [0, 0, 0, 0, 0]

    def add(self, record: GameRecord) -> None:
        record = replace(record, pgn="")  # a long match would otherwise hold all its moves
        self.attempts.append(record)
        if record.replayed:
            self.replays[record.number] += 1
        elif record.number not in self.games:
            self.games[record.number] = record
            self.results[record.half_points] += 1
            if partner := self.games.get(record.number + (1 if record.number % 2 else -1)):
                self.pairs[record.half_points + partner.half_points] += 1

    def decided(self, sprt: Sprt | None) -> bool:
        return sprt is not None and abs(log_likelihood_ratio(self.pairs, sprt)) >= SPRT_BOUND

    def mates(self) -> list[GameRecord]:
        """The games in which the first engine gave mate."""
        games = self.games.values()
        return [game for game in games if game.ending == "checkmate" and game.half_points == 2]
