"""Turn a shard of games into labelled positions like those that a search evaluates.

A search looks mostly at positions a few plies off a sensible game, and many of them follow a bad
move. Labels are a hundred times cheaper than Stockfish's moves, so each position of the shard is
the seed of many: it is disturbed a little, by moves borrowed from elsewhere in the shard and by
men taken off. The results need not be reachable in a game; the teacher can judge them all the same.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.boards import (
    BISHOP,
    BLACK,
    EMPTY,
    KIND,
    KING,
    KNIGHT,
    NOWHERE,
    PAWN,
    QUEEN,
    RECORD,
    ROOK,
    Board,
    Records,
    copy_board,
    pack,
)
from training.chance import below, reseed
from training.compiling import compiled, kernel
from training.labels import label
from training.splicing import Halves, splice, survey
from training.teacher import Teacher
from training.threats import IN_CHECK, cheapest_attacker, is_clear, loose_piece, occupancy
from training.variations import Variations, replay

# Walks from each seed, by its number of men. The games are rich in openings and poor in the rest.
WALKS = np.interp(range(33), [2, 5, 9, 20, 26, 32], [0.7, 2, 8, 12, 6, 0.7])
STEPS = 4
# Positions with a bare or nearly bare king, set up at random, for each one made from the games.
MOPPING_UP_SHARE = 0.025
ROUT = 800
NEARBY = 80  # So many positions span about a dozen plies of a game.

# The winner's men besides the king. Half the pairs of bishops share a colour, and cannot mate.
_MOPPING_UP_ARMIES = np.array(
    [[QUEEN, 0], [ROOK, 0], [ROOK, 0], [BISHOP, KNIGHT], [BISHOP, KNIGHT], [PAWN, 0]]
    + [[BISHOP, BISHOP]] * 4
)


class Repertoire(NamedTuple):
    """The targets of all the shard's moves. Those of one man and origin lie together."""

    starts: NDArray[np.int64]  # By 64 * man + origin.
    targets: NDArray[np.int64]


def make_positions(teacher: Teacher, shard: bytes, seed: int) -> Records:
    """Shuffled records, which depend only on the arguments."""
    seeds = replay(shard)
    keys = 64 * seeds.moves[:, 0] + seeds.moves[:, 1]
    order = np.argsort(keys, kind="stable")
    repertoire = Repertoire(np.searchsorted(keys[order], range(16 * 64)), seeds.moves[order, 2])
    most = 2 * STEPS * int(np.ceil(WALKS[np.count_nonzero(seeds.boards, axis=1)]).sum())
    squares, labels = np.empty((most, 32), np.uint8), np.empty(most, np.int16)
    count = _fill(teacher, seeds, survey(seeds.boards), repertoire, seed, squares, labels)
    shuffled = np.random.default_rng(seed).permutation(count)
    records = np.empty(count, RECORD)
    records["squares"], records["label"] = squares.take(shuffled, axis=0), labels[shuffled]
    return records


@compiled
def _fill(
    teacher: Teacher,
    seeds: Variations,
    halves: Halves,
    repertoire: Repertoire,
    seed: int,
    squares: NDArray[np.uint8],
    labels: NDArray[np.int16],
) -> int:
    reseed(seed)
    board = np.empty(64, np.uint8)
    count = 0
    for index in range(len(seeds.turns)):
        for walk in range(int(WALKS[halves.men[index]] + np.random.random())):
            turn = seeds.turns[index]
            if walk == 0:
                copy_board(seeds.boards[index], board)
            elif not splice(halves, index, board):
                continue
            # Each step is near the last, which leaves the teacher little to catch up with.
            for step in range(STEPS):
                if step > 0 and not _disturb(board, seeds.moves, index, repertoire):
                    continue
                turn = _settle(board, BLACK * below(2) if walk or step else turn)
                if turn == IN_CHECK:
                    break
                labels[count] = label(teacher, board, turn)
                pack(board, turn, squares[count])
                count += 1
                # Close positions decide games, so little time goes on routs.
                if abs(labels[count - 1]) > ROUT:
                    break
    for _ in range(int(MOPPING_UP_SHARE * count)):
        turn = IN_CHECK
        while turn == IN_CHECK:
            _scatter_won_ending(board)
            turn = _settle(board, BLACK * below(2))
        labels[count] = label(teacher, board, turn)
        pack(board, turn, squares[count])
        count += 1
    return count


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
    """Play a move that Stockfish liked a little later, or take back one from a little earlier."""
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
    if (piece == KING and abs(target - origin) == 2) or not is_clear(
        occupancy(board), origin, target
    ):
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
    """Play out the obvious captures. Returns who then moves, or IN_CHECK to drop the position.

    The search trusts the net only once nothing hangs, but it does ask before then: a few such
    positions are left as they are.
    """
    while True:
        victim = loose_piece(board, turn)
        if victim == IN_CHECK:
            return IN_CHECK
        if victim == NOWHERE or below(8) == 0:
            return turn
        if below(2) == 0 and loose_piece(board, turn ^ BLACK) == NOWHERE:
            return turn ^ BLACK  # The owner has time to save it.
        attacker = cheapest_attacker(board, occupancy(board), victim, turn)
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
