"""Write a game as PGN, with Cute Chess's comments: {score/depth time}, from the mover's side.

The text is built a move at a time, so that ending one game never holds up the clocks of another.
"""

import time
from collections.abc import Sequence

import chess

from matches.player import Reply
from matches.records import Fault, GameRecord
from matches.settings import Settings
from pawnstar.system.text import printable

LINE_WIDTH = 79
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


def tag(name: str, value: str) -> str:
    escaped = printable(value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


class ScoreSheet:
    def __init__(self, opening: chess.Board, opening_name: str) -> None:
        board = opening.root()
        self.fen = board.fen()
        self.opening_name = opening_name
        self.entries: list[str] = []
        for move in opening.move_stack:
            self.add(board, move, "book")

    def write_and_push(self, board: chess.Board, reply: Reply) -> None:
        self.add(board, reply.move, comment_on(reply))

    def add(self, board: chess.Board, move: chess.Move, comment: str) -> None:
        number = f"{board.fullmove_number}{'.' if board.turn == chess.WHITE else '...'}"
        self.entries.append(f"{number} {board.san_and_push(move)} {{{comment}}}")

    def pgn(self, record: GameRecord, names: Sequence[str], settings: Settings, remark: str) -> str:
        tags = {
            "Event": f"{names[0]} against {names[1]}",
            "Site": "?",
            "Date": time.strftime("%Y.%m.%d"),
            "Round": str(record.number),
            "White": names[record.white],
            "Black": names[1 - record.white],
            "Result": record.result,
        }
        if settings.chess960:
            tags["Variant"] = "Chess960"
        if settings.chess960 or self.fen != chess.STARTING_FEN:
            tags |= {"SetUp": "1", "FEN": self.fen}
        if self.opening_name:
            tags["Opening"] = self.opening_name
        white, black = (settings.engines[side].limits for side in (record.white, 1 - record.white))
        if white.clock == black.clock:
            tags["TimeControl"] = str(white.clock or "-")
        else:
            tags["WhiteTimeControl"] = str(white.clock or "-")
            tags["BlackTimeControl"] = str(black.clock or "-")
        tags["PlyCount"] = str(len(self.entries))
        tags["Termination"] = TERMINATIONS.get(record.ending, "normal")

        lines = [*(tag(name, value) for name, value in tags.items()), ""]
        remark = printable(remark).replace("{", "(").replace("}", ")")
        line = ""
        for entry in [*self.entries, f"{{{remark}}}", record.result]:
            if line and len(line) + 1 + len(entry) > LINE_WIDTH:
                lines.append(line)
                line = ""
            line = f"{line} {entry}".lstrip()
        return "\n".join([*lines, line, "", ""])
