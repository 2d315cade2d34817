"""A game as PGN, with Cute Chess's comments: {score/depth time}, from the mover's side."""

import time
from collections.abc import Sequence

from pawnstar.interop.pgn.record import Game, Ply, format_game
from pawnstar.lab.match.openings import Opening
from pawnstar.lab.match.player import Reply
from pawnstar.lab.match.records import Fault, GameRecord
from pawnstar.lab.match.settings import Settings
from pawnstar.position import Position
from pawnstar.values import Move

TERMINATIONS: dict[str, str] = {
    Fault.CRASH: "abandoned",
    Fault.HANG: "abandoned",
    Fault.ILLEGAL_MOVE: "rules infraction",
    Fault.TIME_LOSS: "time forfeit",
    "adjudicated win": "adjudication",
    "adjudicated draw": "adjudication",
}


def comment_on(reply: Reply) -> str:
    spent = f"{reply.seconds:.3f}s"
    if reply.score is None:
        return spent
    mate = reply.score.mate()
    if mate is None:
        score = f"{(reply.score.score() or 0) / 100:+.2f}"
    else:
        score = f"{'+' if mate > 0 else '-'}M{abs(mate)}"
    return f"{score}/{reply.depth or 0} {spent}"


class ScoreSheet:
    def __init__(self, opening: Opening, settings: Settings) -> None:
        self.opening, self.settings = opening, settings
        self.plies = [Ply(Move.from_uci(move), comments=["book"]) for move in opening.moves]

    def add(self, reply: Reply) -> None:
        self.plies.append(Ply(Move.from_uci(reply.move.uci()), comments=[comment_on(reply)]))

    def pgn(self, record: GameRecord, names: Sequence[str], remark: str) -> str:
        tags = {
            "Event": f"{names[0]} against {names[1]}",
            "Date": time.strftime("%Y.%m.%d"),
            "Round": str(record.number),
            "White": names[record.white],
            "Black": names[1 - record.white],
            "Result": record.result,
            "PlyCount": str(len(self.plies)),
            "Termination": TERMINATIONS.get(record.ending, "normal"),
        }
        if self.opening.name:
            tags["Opening"] = self.opening.name
        engines = self.settings.engines
        white, black = (engines[side].limits.clock for side in (record.white, 1 - record.white))
        if white == black:
            tags["TimeControl"] = str(white or "-")
        else:
            tags |= {"WhiteTimeControl": str(white or "-"), "BlackTimeControl": str(black or "-")}
        game = Game(tags, Position(self.opening.fen, chess960=self.settings.chess960), self.plies)
        (game.plies[-1].comments if game.plies else game.comments).append(remark)
        return format_game(game)
