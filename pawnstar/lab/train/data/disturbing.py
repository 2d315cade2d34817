"""More positions around those that games have met, since labels are far cheaper than games.

Each position is the seed of several: it is spliced with another, and disturbed a little, by moves
borrowed from elsewhere in the shard and by men taken off. The results need not be reachable in a
game; the teacher can judge them all the same. They come in pairs that are a few moves apart.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pawnstar.core.move import PIECE_MASK, PIECE_SHIFT, SQUARE_MASK, TARGET_SHIFT, PackedMove
from pawnstar.lab.train.attack_tables import BETWEEN
from pawnstar.lab.train.compiling import compiled, kernel
from pawnstar.lab.train.data.random_numbers import below
from pawnstar.lab.train.data.settling import IN_CHECK, cheapest_attacker, loose_piece
from pawnstar.lab.train.data.splicing import Halves, splice, survey
from pawnstar.lab.train.records import (
    BISHOP,
    BLACK,
    EMPTY,
    KIND,
    KING,
    KNIGHT,
    NOWHERE,
    PAWN,
    QUEEN,
    ROOK,
    Board,
    Turns,
    occupancy,
)

# Splices of each seed, by its number of men. The games are rich in openings and poor in the rest.
SPLICES = np.interp(range(33), [2, 5, 9, 20, 26, 32], [0.5, 1.5, 4.5, 6, 5, 2.5])
NEARBY = 30  # So many positions span about a dozen plies of a game.
DISTURBANCES_TRIED = 3
LOOSE_KEPT = 3  # One in so many, of the positions met in which a piece hangs.

# The winner's men besides the king. Half the pairs of bishops share a colour, and cannot mate.
_MOPPING_UP_ARMIES = np.array(
    [[QUEEN, 0], [ROOK, 0], [ROOK, 0], [BISHOP, KNIGHT], [BISHOP, KNIGHT], [PAWN, 0]]
    + [[BISHOP, BISHOP]] * 4
)


class Repertoire(NamedTuple):
    """The targets of all the shard's moves. Those of one man and origin lie together."""

    starts: NDArray[np.int64]  # By 64 * man + origin.
    targets: NDArray[np.int64]


@compiled
def mostly_quiet(boards: Board, turns: Turns) -> tuple[Board, Turns]:
    """The search trusts the net only once nothing hangs, but it does ask before then."""
    kept, count = np.empty(len(boards), np.int64), 0
    for index in range(len(boards)):
        victim = loose_piece(boards[index], int(turns[index]))
        kept[count] = index
        count += victim == NOWHERE or (victim != IN_CHECK and below(LOOSE_KEPT) == 0)
    return boards[kept[: count & ~1]], turns[kept[: count & ~1]]


def spliced_positions(
    boards: Board,
    turns: Turns,
    last_moves: list[PackedMove],
    random: np.random.Generator,
) -> tuple[Board, Turns]:
    packed = np.array(last_moves, np.int64)
    men = packed >> PIECE_SHIFT & PIECE_MASK | turns ^ BLACK
    moves = np.column_stack([men, packed & SQUARE_MASK, packed >> TARGET_SHIFT & SQUARE_MASK])
    keys = 64 * moves[:, 0] + moves[:, 1]
    order = np.argsort(keys, kind="stable")
    repertoire = Repertoire(np.searchsorted(keys[order], range(16 * 64)), moves[order, 2])
    return _splice_all(survey(boards), survey(random.permutation(boards)), moves, repertoire)


@compiled
def _splice_all(
    seeds: Halves, partners: Halves, moves: NDArray[np.int64], repertoire: Repertoire
) -> tuple[Board, Turns]:
    made = np.empty((2 * int(np.ceil(SPLICES[seeds.men]).sum()), 64), np.uint8)
    turns, count = np.empty(len(made), np.uint8), 0
    for index in range(len(moves)):
        for _ in range(int(SPLICES[seeds.men[index]] + np.random.random())):
            first, second = made[count], made[count + 1]
            is_spliced = splice(seeds, index, partners, first)
            turn = _settle(first, BLACK * below(2)) if is_spliced else IN_CHECK
            for _ in range(0 if turn == IN_CHECK else DISTURBANCES_TRIED):
                second[:] = first
                is_new = _disturb(second, moves, index, repertoire)
                later = _settle(second, BLACK * below(2)) if is_new else IN_CHECK
                if later != IN_CHECK:
                    turns[count], turns[count + 1], count = turn, later, count + 2
                    break
    return made[:count], turns[:count]


@compiled
def won_endings(count: int) -> tuple[Board, Turns]:
    """Positions with a bare or nearly bare king, set up at random."""
    made, turns = np.empty((count, 64), np.uint8), np.empty(count, np.uint8)
    for index in range(count):
        turn = IN_CHECK
        while turn == IN_CHECK:
            _scatter_won_ending(made[index])
            turn = _settle(made[index], BLACK * below(2))
        turns[index] = turn
    return made, turns


@kernel
def _disturb(board: Board, moves: NDArray[np.int64], index: int, repertoire: Repertoire) -> bool:
    """Make two to four small changes. Says whether any could be made."""
    changed = False
    for _ in range(2 + below(3)):
        choice = below(100)
        if choice < 45:
            changed |= _borrow_nearby_move(board, moves, index)
        elif choice < 88:
            changed |= _borrow_any_move(board, repertoire)
        elif choice < 97:
            changed |= _trade(board)
        else:
            square = _any_man(board)
            if board[square] & KIND != KING:
                board[square] = EMPTY
                changed = True
    return changed


@kernel
def _borrow_nearby_move(board: Board, moves: NDArray[np.int64], index: int) -> bool:
    """Play a move that the search liked a little later, or take back one from a little earlier."""
    for _ in range(8):
        other = (index + below(2 * NEARBY) - NEARBY) % len(moves)
        man, origin, target = moves[other, 0], moves[other, 1], moves[other, 2]
        if board[origin] == man and _shift(board, origin, target):
            return True
        if board[target] == man and board[origin] == EMPTY and _shift(board, target, origin):
            return True
    return False


@kernel
def _borrow_any_move(board: Board, repertoire: Repertoire) -> bool:
    """Move a man as one like it once moved from that square, in whatever game. Often a mistake."""
    for _ in range(4):
        origin = _any_man(board)
        key = 64 * board[origin] + origin
        first, known = repertoire.starts[key], repertoire.starts[key + 1] - repertoire.starts[key]
        if known and _shift(board, origin, repertoire.targets[first + below(known)]):
            return True
    return False


@kernel
def _shift(board: Board, origin: int, target: int) -> bool:
    """Make a borrowed move, unless this board makes nonsense of it."""
    man, victim = board[origin], board[target]
    piece = man & KIND
    if victim != EMPTY and (victim & BLACK == man & BLACK or victim & KIND == KING):
        return False
    if piece == PAWN and (victim != EMPTY) != ((origin ^ target) & 7 != 0):
        return False
    if (piece == KING and abs(target - origin) == 2) or BETWEEN[origin, target] & occupancy(board):
        return False
    board[origin] = EMPTY
    board[target] = man & BLACK | QUEEN if piece == PAWN and not 8 <= target < 56 else man
    return True


@kernel
def _trade(board: Board) -> bool:
    """Take a like man from each side."""
    first = _any_man(board)
    if board[first] & KIND != KING:
        for _ in range(20):
            second = _any_man(board)
            if board[second] == board[first] ^ BLACK:
                board[first] = board[second] = EMPTY
                return True
    return False


@kernel
def _settle(board: Board, turn: int) -> int:
    """Play out most obvious captures. Returns who then moves, or IN_CHECK to drop the position."""
    while True:
        victim = loose_piece(board, turn)
        if victim == IN_CHECK:
            return IN_CHECK
        if victim == NOWHERE or below(8) == 0:
            return turn
        if below(2) == 0 and loose_piece(board, turn ^ BLACK) == NOWHERE:
            return turn ^ BLACK  # The owner has time to save it.
        attacker = cheapest_attacker(board, victim, turn)
        _shift(board, attacker, victim)
        turn ^= BLACK


@kernel
def _scatter_won_ending(board: Board) -> None:
    """A mating army, now and then with more men for either side. White is the stronger."""
    board[:] = EMPTY
    _drop(board, KING)
    _drop(board, BLACK | KING)
    for piece in _MOPPING_UP_ARMIES[below(len(_MOPPING_UP_ARMIES))]:
        _drop(board, piece)
    if below(3) == 0:
        for _ in range(1 + below(4)):
            _drop(board, BLACK * (below(3) == 0) | max(PAWN, below(8) - 2))


@kernel
def _drop(board: Board, man: int) -> None:
    square = below(64)
    while board[square] != EMPTY or (man & KIND == PAWN and not 8 <= square < 56):
        square = below(64)
    board[square] = man


@kernel
def _any_man(board: Board) -> int:
    square = below(64)
    while board[square] == EMPTY:
        square = below(64)
    return square
