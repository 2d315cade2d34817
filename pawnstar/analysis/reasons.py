"""Why a move was an error, in a club player's words, where the engine's two lines show it.

One line begins with the move played and the other with the best. If neither mates nor wins
material, the error was a matter of judgement, and no reason is better than a made-up one.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from pawnstar.analysis.accuracy import pawns_for
from pawnstar.analysis.judging import chances_for
from pawnstar.analysis.positions import Advantage, LineReport
from pawnstar.core.bitboard import bit
from pawnstar.core.move import captured_by, is_promotion, is_quiet, promotion_of
from pawnstar.core.piece import BISHOP, KNIGHT, PAWN, QUEEN, ROOK, Piece, Side, opponent
from pawnstar.movegen.see import static_exchange, value_of
from pawnstar.position import Position, board_of, pack
from pawnstar.values import Move

PLIES_IN_SIGHT: Final = 6  # what a line wins later than this is no plain reason
WINNING: Final = 0.75
NOT_WINNING: Final = 0.6
# Material explains a fall in the score only if the two are of a size, in pawns.
LEAST_FALL_A_PAWN: Final = 0.4
GREATEST_FALL_A_PAWN: Final = 4.0
NUMBERS: Final = {2: "two", 3: "three"}


def reason_for(position: Position, move: Move, best: LineReport, reply: LineReport) -> str | None:
    """`best` is the engine's line before the move, and `reply` its line after it."""
    side, before, after = position.side_to_move, best.advantage, reply.advantage
    if after.mate and not chances_for(side, after):
        return f"Allows mate in {abs(after.mate)}"
    was_winning = chances_for(side, before) >= WINNING
    outcome = position.play(move).outcome() or position.play(move, *reply.pv).outcome()
    if was_winning and outcome and outcome.winner is None:
        return f"Allows a draw by {outcome.reason}"
    if before.mate and was_winning:
        return f"Misses mate in {abs(before.mate)}"
    played = (move, *reply.pv)
    if reason := material_reason(position, played, best.pv, fall(side, before, after)):
        return reason
    return "Misses a win" if was_winning and chances_for(side, after) <= NOT_WINNING else None


def fall(side: Side, before: Advantage, after: Advantage) -> float:
    return pawns_for(side, before) - pawns_for(side, after)


def material_reason(
    position: Position, played: Sequence[Move], best: Sequence[Move], fall: float
) -> str | None:
    got, possible = trade(position, played), trade(position, best)
    difference = worth(possible) - worth(got)
    if not 0 < LEAST_FALL_A_PAWN * difference <= fall <= GREATEST_FALL_A_PAWN * difference:
        return None
    if worth(possible) > max(0, -worth(got)):
        if worth(got) > 0:
            return f"Misses winning {described(possible)}"
        how = "a fork that wins" if begins_with_fork(position, best) else "winning"
        return f"Misses {how} {described(possible)}"
    if worth(got) >= 0 or worth(possible) < 0:
        return None  # it was going to cost something in any case
    how = " to a fork" if begins_with_fork(position.play(played[0]), played[1:]) else ""
    return f"Loses {described(Counter({piece: -count for piece, count in got.items()}))}{how}"


def trade(position: Position, line: Sequence[Move]) -> Counter[Piece]:
    """The men of each kind that the side to move is up by, once the line's first fight is over."""
    gains: Counter[Piece] = Counter()
    board = board_of(position)
    for ply, move in enumerate(line):
        packed, sign = pack(position, move), -1 if ply % 2 else 1
        if ply >= PLIES_IN_SIGHT and is_quiet(packed) and not board.checkers:
            break
        is_last = ply == len(line) - 1 and (ply == 0 or line[ply - 1].target != move.target)
        if is_last and static_exchange(board, packed) <= 0:
            break  # the line is cut short before the recapture
        if victim := captured_by(packed):
            gains[victim] += sign
        if is_promotion(packed):
            gains.update({promotion_of(packed): sign, PAWN: -sign})
        position = position.play(move)
        board = board_of(position)
    while gains[KNIGHT] * gains[BISHOP] < 0:  # one for the other is an even trade
        step = 1 if gains[KNIGHT] > 0 else -1
        gains.update({KNIGHT: -step, BISHOP: step})
    return gains


def worth(gains: Counter[Piece]) -> int:
    return sum(value_of(piece) * count for piece, count in gains.items()) // value_of(PAWN)


def described(gains: Counter[Piece]) -> str:
    """Of pawns beside a greater trade, only those given for a piece are worth a word."""
    pieces = gains.copy()
    del pieces[PAWN]
    if worth(pieces) <= 0:
        won, given = +gains, -gains
    else:
        won, given = +pieces, -pieces or -gains
    if won == {ROOK: 1} and given in ({KNIGHT: 1}, {BISHOP: 1}):
        return "the exchange"
    return listed(won) + (f" for {listed(given)}" if given else "")


def listed(men: Counter[Piece]) -> str:
    names = []
    for piece, count in sorted(men.items(), reverse=True):
        name = piece.name.lower()
        if count > 1:
            names.append(f"{NUMBERS.get(count, count)} {name}s")
        else:
            names.append(f"{'the' if piece is QUEEN else 'a'} {name}")
    return " and ".join(names)


def begins_with_fork(position: Position, line: Sequence[Move]) -> bool:
    """Whether the first move threatens two men, and that same man then takes one."""
    if len(line) < 3 or line[2].origin != line[0].target or line[1].target == line[0].target:
        return False
    side, square, after = position.side_to_move, line[0].target, position.play(line[0])
    board = board_of(after)
    occupied, value = board.occupied(), value_of(board.piece_on(square))
    threatened = [
        target
        for target, owner, piece in after.pieces()
        if owner is not side
        and piece is not PAWN
        and board.attackers(target, side, occupied) & bit(square)
        and (value_of(piece) > value or not board.attackers(target, opponent(side), occupied))
    ]
    return len(threatened) >= 2 and line[2].target in threatened
