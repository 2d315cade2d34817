"""Referee one game: the clocks, the laws of chess, and adjudication.

A third repetition and the fiftieth move end the game at once, as if always claimed.
"""

import asyncio
from collections.abc import Sequence

import chess
import chess.engine

from pawnstar.lab.match.openings import Opening
from pawnstar.lab.match.player import ForfeitError, Player, Reply
from pawnstar.lab.match.records import Fault, GameRecord
from pawnstar.lab.match.score_sheet import ScoreSheet
from pawnstar.lab.match.settings import Settings

RESIGN_MOVES = 3
DRAW_MOVES = 8
DRAW_AFTER_MOVES = 30
MATE_SCORE = 100_000

# The winner, or None for a draw, and the reason.
Verdict = tuple[chess.Color | None, str]


def verdict_by_law(board: chess.Board) -> Verdict | None:
    if not any(board.generate_legal_moves()):
        return (not board.turn, "checkmate") if board.is_check() else (None, "stalemate")
    if board.is_insufficient_material():
        return None, "insufficient material"
    if board.halfmove_clock >= 100:
        return None, "fifty moves"
    if board.halfmove_clock >= 8 and board.is_repetition(3):
        return None, "repetition"
    return None


def verdict_by_scores(scores: Sequence[int | None], settings: Settings) -> Verdict | None:
    """Adjudicate from White's score after each ply. Both engines must agree, on every move."""
    if settings.resign_score is not None:
        recent = [score for score in scores[-2 * RESIGN_MOVES :] if score is not None]
        if len(recent) == 2 * RESIGN_MOVES:
            if min(recent) >= settings.resign_score:
                return chess.WHITE, "adjudicated win"
            if max(recent) <= -settings.resign_score:
                return chess.BLACK, "adjudicated win"
    if settings.draw_score is not None and len(scores) >= 2 * DRAW_AFTER_MOVES:
        window = scores[-2 * DRAW_MOVES :]
        if all(score is not None and abs(score) <= settings.draw_score for score in window):
            return None, "adjudicated draw"
    return None


class Game:
    def __init__(
        self, number: int, opening: Opening, players: Sequence[Player], settings: Settings
    ) -> None:
        self.number = number
        self.settings = settings
        self.players = players
        self.board = opening.board(settings.chess960)
        first_is_white = self.board.turn == chess.WHITE if settings.endings else number % 2 == 1
        self.white = 0 if first_is_white else 1
        self.seats = {chess.WHITE: players[self.white], chess.BLACK: players[1 - self.white]}
        self.clocks = {
            colour: player.engine.limits.clock.seconds
            for colour, player in self.seats.items()
            if player.engine.limits.clock
        }
        self.scores: list[int | None] = []
        self.sheet = ScoreSheet(opening, settings)

    async def play(self) -> GameRecord:
        """Play the game out. An engine at fault is closed, to start afresh for its next game."""
        forfeited_by = None
        remark = ""
        try:
            while not (
                verdict := verdict_by_law(self.board)
                or verdict_by_scores(self.scores, self.settings)
            ):
                await self.play_move()
        except ForfeitError as forfeit:
            loser = self.seats[self.board.turn]
            winner = not self.board.turn
            drawn = forfeit.fault is Fault.TIME_LOSS and self.board.has_insufficient_material(
                winner
            )
            verdict = (None if drawn else winner), forfeit.fault
            forfeited_by = self.players.index(loser)
            remark = f" by {loser.name}: {forfeit}"
            await book_fault(loser, forfeit)

        for player in self.players:
            try:
                if player.protocol:
                    await player.end_game()
            except ForfeitError as forfeit:
                await book_fault(player, forfeit)  # too late to change the result

        victor, ending = verdict
        record = GameRecord(
            number=self.number,
            white=self.white,
            half_points=1 if victor is None else 2 * (self.seats[victor] is self.players[0]),
            ending=ending,
            forfeited_by=forfeited_by,
            conduct=[player.hand_in_conduct() for player in self.players],
        )
        names = [player.name for player in self.players]
        # On a thread, so that ending one game does not hold up the clocks of another.
        record.pgn = await asyncio.to_thread(self.sheet.pgn, record, names, ending + remark)
        return record

    async def play_move(self) -> None:
        colour = self.board.turn
        player = self.seats[colour]
        limits = player.engine.limits
        limit = chess.engine.Limit(time=limits.move_time, depth=limits.depth, nodes=limits.nodes)
        if clock := limits.clock:
            # An opponent with no clock is shown as having the same one.
            limit.white_clock = self.clocks.get(chess.WHITE, self.clocks[colour])
            limit.black_clock = self.clocks.get(chess.BLACK, self.clocks[colour])
            limit.white_inc = (self.seats[chess.WHITE].engine.limits.clock or clock).increment
            limit.black_inc = (self.seats[chess.BLACK].engine.limits.clock or clock).increment
            if clock.moves:
                limit.remaining_moves = clock.moves - player.conduct.moves % clock.moves

        allowed = self.clocks.get(colour, limits.move_time or 0.0) + self.settings.margin
        reply = await player.move(self.board, limit, allowed, game=self)
        self.charge(player, reply)

        score = None if reply.score is None else reply.score.score(mate_score=MATE_SCORE)
        self.scores.append(score if score is None or colour == chess.WHITE else -score)
        self.sheet.add(reply)
        self.board.push(reply.move)

    def charge(self, player: Player, reply: Reply) -> None:
        conduct = player.conduct
        conduct.moves += 1
        conduct.seconds += reply.seconds
        conduct.depths += reply.depth or 0
        if clock := player.engine.limits.clock:
            left = self.clocks[self.board.turn] - reply.seconds
            if conduct.lowest_clock is None or left < conduct.lowest_clock:
                conduct.lowest_clock = left
            if left < -self.settings.margin:
                raise ForfeitError(Fault.TIME_LOSS, f"{-left * 1000:.0f} ms over")
            new_period = clock.seconds if clock.moves and conduct.moves % clock.moves == 0 else 0
            self.clocks[self.board.turn] = max(left, 0) + clock.increment + new_period


async def book_fault(player: Player, forfeit: ForfeitError) -> None:
    player.conduct.fault = forfeit.fault
    player.conduct.fault_detail = str(forfeit)
    await player.close(politely=False)
