"""Why a move was an error, in a club player's words, with the line that shows it.

One line begins with the move played and the other with the best. A reason is read off the end of
one of them, as it is shown. If neither mates nor wins material, the error was a matter of
judgement, and no reason is better than a made-up one.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Final, TypeAlias

from pawnstar.analysis.accuracy import pawns_for
from pawnstar.analysis.judgements import chances_for
from pawnstar.analysis.positions import LineReport, line_report
from pawnstar.core.bitboard import bit
from pawnstar.core.piece import BISHOP, KNIGHT, PAWN, QUEEN, ROOK, Piece, opponent
from pawnstar.movegen.see import value_of
from pawnstar.position import Position, board_of
from pawnstar.values import Move

LINE_PLIES: Final = 8
WINNING: Final = 0.75
NOT_WINNING: Final = 0.6
# Material explains a fall in the score only if the two are of a size, in pawns.
LEAST_FALL_A_PAWN: Final = 0.4
GREATEST_FALL_A_PAWN: Final = 4.0
NUMBERS: Final = {2: "two", 3: "three"}

Reason: TypeAlias = tuple[str, LineReport]


def shown_line(position: Position, line: LineReport) -> LineReport:
    """As much as a reader wants: to the end of the game, or some moves and no half exchange."""
    positions = [position]
    for move in line.pv:
        positions.append(positions[-1].play(move))
    length = len(line.pv)
    if not positions[-1].outcome():
        length = min(length, LINE_PLIES)
        while length < len(line.pv) and is_unsettled(positions[length]):
            length += 1
        while length > 1 and is_unsettled(positions[length]):
            length -= 1
    return line_report(position, line.advantage, line.pv[:length])


def is_unsettled(position: Position) -> bool:
    """Whether the side to move is in check, or can win material at once."""
    return position.is_check() or any(
        position.exchange_value(move) > 0
        for move in position.legal_moves()
        if move.promotion or position.piece_at(move.target)
    )


def reason_for(
    position: Position, move: Move, best: LineReport, reply: LineReport
) -> Reason | None:
    """`best` is the engine's line before the move, and `reply` its line after it."""
    side, before, after = position.side_to_move, best.advantage, reply.advantage
    played = shown_line(position, line_report(position, after, (move, *reply.pv)))
    best = shown_line(position, best)
    outcome, best_outcome = (position.play(*line.pv).outcome() for line in (played, best))
    if outcome and outcome.winner is opponent(side):
        return f"Allows mate in {len(played.pv) // 2}", played
    was_winning = chances_for(side, before) >= WINNING
    if was_winning and outcome and outcome.winner is None:
        return f"Allows a draw by {outcome.reason}", played
    if best_outcome and best_outcome.winner is side:
        return f"Misses mate in {(len(best.pv) + 1) // 2}", best
    fall = pawns_for(side, before) - pawns_for(side, after)
    if reason := material_reason(position, played, best, fall):
        return reason
    return (
        ("Misses a win", best) if was_winning and chances_for(side, after) <= NOT_WINNING else None
    )


def material_reason(
    position: Position, played: LineReport, best: LineReport, fall: float
) -> Reason | None:
    got, possible = trade(position, played.pv), trade(position, best.pv)
    difference = worth(possible) - worth(got)
    if not 0 < LEAST_FALL_A_PAWN * difference <= fall <= GREATEST_FALL_A_PAWN * difference:
        return None
    if worth(possible) > max(0, -worth(got)):
        if not is_plain(position, best.pv) or any(got[kind] > 0 for kind in chief_gains(possible)):
            return None  # the move played wins such a man too
        is_fork = worth(got) <= 0 and begins_with_fork(position, best.pv, chief_gains(possible))
        return f"Misses {'a fork that wins' if is_fork else 'winning'} {described(possible)}", best
    if worth(got) >= 0 or worth(possible) < 0 or not is_plain(position, played.pv):
        return None  # it was going to cost something in any case
    lost = Counter({piece: -count for piece, count in got.items()})
    is_fork = begins_with_fork(position.play(played.pv[0]), played.pv[1:], chief_gains(lost))
    return f"Loses {described(lost)}{' to a fork' * is_fork}", played


def is_plain(position: Position, line: Sequence[Move]) -> bool:
    """Whether counting the men at its end says what was won. A promotion wins no queen."""
    return not any(move.promotion for move in line) and not is_unsettled(position.play(*line))


def trade(position: Position, line: Sequence[Move]) -> Counter[Piece]:
    """The men of each kind that the side to move has gained on the other, by the line's end."""
    gains: Counter[Piece] = Counter()
    for sign, each in ((-1, position), (1, position.play(*line))):
        for _, side, piece in each.pieces():
            gains[piece] += sign if side is position.side_to_move else -sign
    while gains[KNIGHT] * gains[BISHOP] < 0:  # one for the other is an even trade
        step = 1 if gains[KNIGHT] > 0 else -1
        gains.update({KNIGHT: -step, BISHOP: step})
    return gains


def worth(gains: Counter[Piece]) -> int:
    return sum(value_of(piece) * count for piece, count in gains.items()) // value_of(PAWN)


def chief_gains(gains: Counter[Piece]) -> Counter[Piece]:
    """The men won. Pawns are worth no word beside pieces that win by themselves."""
    won = +gains
    if worth(gains) > won[PAWN]:
        del won[PAWN]
    return won


def described(gains: Counter[Piece]) -> str:
    won, given = chief_gains(gains), -gains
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


def begins_with_fork(position: Position, line: Sequence[Move], won: Counter[Piece]) -> bool:
    """Whether the first move threatens two men, and that same man then takes one that is `won`."""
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
    return (
        len(threatened) >= 2
        and line[2].target in threatened
        and board.piece_on(line[2].target) in won
    )
