"""Quick games of the engine against itself, for the positions that its search meets.

Labels come later, so variety counts for more than good play. But a search this shallow soon loses
a piece, and a rout teaches little. So a move that led to one is taken back, and searched deeper.
"""

from dataclasses import dataclass, field
from random import Random
from typing import Final

from pawnstar.board.board import Board
from pawnstar.board.zobrist import Key
from pawnstar.core.move import NO_MOVE, PackedMove
from pawnstar.core.score import INFINITY
from pawnstar.evaluation.evaluator import Evaluator, FunctionEvaluator
from pawnstar.lab.train.data.starts import start
from pawnstar.lab.train.records import BoardList
from pawnstar.movegen.endings import cannot_mate
from pawnstar.movegen.legal import legal_moves
from pawnstar.search.modern.modern_search import ModernSearch
from pawnstar.search.modern.negamax import search_root
from pawnstar.search.techniques import Techniques
from pawnstar.search.transposition import private_table

MOST_PLIES: Final = 260
MOST_IDLE_PLIES: Final = 20  # shuffling adds few new positions
OPENING_PLIES: Final = 8
EVALUATIONS_PER_SAMPLE: Final = 16


@dataclass
class Played:
    """What some games met: positions along their principal variations, and some of all the rest."""

    variations: BoardList = field(default_factory=BoardList)
    moves: list[PackedMove] = field(default_factory=list)  # that led to each of those
    nodes: BoardList = field(default_factory=BoardList)


def play_games(evaluator: Evaluator, seed: str, games: int) -> Played:
    """They depend on the arguments alone."""
    played, random, score, evaluations = Played(), Random(seed), evaluator.score, 0

    def sampling_score(board: Board) -> int:
        nonlocal evaluations
        evaluations += 1
        if evaluations % EVALUATIONS_PER_SAMPLE == 0:
            played.nodes.add(board)
        return score(board)

    sampler = FunctionEvaluator(evaluator.name, sampling_score)
    sampler.pawn_value, sampler.may_be_overruled = evaluator.pawn_value, True
    search = ModernSearch(private_table(1), sampler, Techniques("modern"))
    for _ in range(games):
        play_game(search, random, played)
    return played


def play_game(search: ModernSearch, random: Random, played: Played) -> None:
    board, pawn = start(random), int(search.evaluator.pawn_value)
    rout, take_backs = pawn * random.choice([1.5, 2, 2, 3, 3, 5]), random.choice([0, 4, 8, 8, 12])
    plies_of_rout = random.choice([1, 1, 1, 1, 1, 30])
    earlier: list[tuple[Board, int]] = []  # with the score of each
    seen: set[Key] = set()
    score = careful_plies = 0
    search.start(board)
    search.table.start_search()
    for ply in range(MOST_PLIES):
        moves = legal_moves(board)
        if not moves or board.fifty_move_clock > MOST_IDLE_PLIES or cannot_mate(board):
            return
        if (
            not careful_plies
            and len(moves) > 12
            and (ply < OPENING_PLIES or random.random() < 0.04)
        ):
            moves = random.sample(moves, len(moves) // 3)
        # The side that is behind thinks harder, so more games stay close as far as the ending.
        depth = 3 + ply // 2 % 2 + (score < -pawn / 4) + (score < -pawn) + 2 * (careful_plies > 0)
        careful_plies = max(0, careful_plies - 1)
        root = search.set_root(board)
        search.root.allow(moves)
        score = search_root(search, NO_MOVE, depth, -INFINITY, INFINITY)
        pv, ahead = root.principal_variation(), board
        for move in pv:
            if (ahead := ahead.after(move)).key not in seen:
                seen.add(ahead.key)
                played.variations.add(ahead)
                played.moves.append(move)

        if abs(score) > rout and take_backs and len(earlier) > 3:
            take_backs, careful_plies = take_backs - 1, 2
            board, score = before_the_error(earlier, 0.6 * rout)
        elif abs(score) > rout and (plies_of_rout := plies_of_rout - 1) < 0:
            return
        else:
            earlier.append((board, score))
            board, score = board.after(pv[0]), -score


def before_the_error(earlier: list[tuple[Board, int]], close: float) -> tuple[Board, int]:
    """Go back to one ply before the game last seemed close."""
    for _ in range(min(len(earlier) - 1, 8)):
        if abs(earlier.pop()[1]) < close:
            break
    return earlier.pop()
