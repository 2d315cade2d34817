"""Making shards: play games, add positions around them, and have the teacher label them all."""

from collections.abc import Callable
from concurrent.futures import Future, as_completed
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from pawnstar.analysis.pool import local_pool
from pawnstar.evaluation.choice import make_evaluator
from pawnstar.evaluation.evaluator import Evaluator
from pawnstar.lab.train.data import teacher
from pawnstar.lab.train.data.disturbing import mostly_quiet, spliced_positions, won_endings
from pawnstar.lab.train.data.labels import amended_labels
from pawnstar.lab.train.data.random_numbers import reseed
from pawnstar.lab.train.data.selfplay import play_games
from pawnstar.lab.train.data.stockfish_net import export_net
from pawnstar.lab.train.folder import Folder
from pawnstar.lab.train.loss import LABEL_SCALE
from pawnstar.lab.train.modern.model import ModernModel
from pawnstar.lab.train.records import BLACK, Board, Records, facing_mover, records_of
from pawnstar.nnue.files import read_net
from pawnstar.nnue.modern.psn2 import ModernWeights
from pawnstar.system.machine import prefer_huge_pages
from pawnstar.thinking.assets import SHIPPED_NETS, shipped

# Close positions decide games. Beyond this label, fewer and fewer are kept.
ROUT, LEAST_KEPT = 550, 0.12
WON_ENDING_SHARE = 0.02


def make_shards(
    folder: Folder,
    shards: list[int],
    *,
    games: int,
    seed: int,
    program: str | None,
    cores: int,
    show: Callable[[int, int], None],
) -> None:
    """Each depends only on its number and the settings. `show` hears of shards and positions."""
    make, positions = partial(make_shard, folder, games, seed, program), 0
    with local_pool(min(cores, len(shards))) as pool:
        futures: list[Future[int]] = [pool.submit(make, shard) for shard in shards] if pool else []
        counts = (each.result() for each in as_completed(futures)) if pool else map(make, shards)
        for done, count in enumerate(counts, start=1):
            show(done, positions := positions + count)


def make_shard(folder: Folder, games: int, seed: int, program: str | None, shard: int) -> int:
    records = shard_records(labeller(program), games, seed, shard)
    folder.write_shard(shard, records)
    return len(records)


def shard_records(
    label: Callable[[Board], NDArray[np.int32]], games: int, seed: int, shard: int
) -> Records:
    random = np.random.default_rng([seed, shard])
    played = play_games(player(), f"{seed} {shard}", games)
    reseed(int(random.integers(2**31)))
    boards, turns = played.variations.arrays()
    parts = [mostly_quiet(*played.nodes.arrays()), mostly_quiet(boards, turns)]
    parts.append(spliced_positions(boards, turns, played.moves, random))
    pairs = sum(len(each) for each, _ in parts) // 2
    parts.append(won_endings(2 * round(WON_ENDING_SHARE * pairs)))
    boards, turns = map(np.concatenate, zip(*parts, strict=True))
    boards = facing_mover(boards, turns)
    labels = amended_labels(boards, label(boards)) & ~1 | (turns == BLACK)
    leads = np.abs(labels).reshape(-1, 2).min(axis=1)
    chances = np.maximum((ROUT / np.maximum(leads, 1)) ** 2, LEAST_KEPT)
    chances[pairs:] = 1
    kept = random.permutation(np.flatnonzero(random.random(len(leads)) < chances))
    order = np.column_stack([2 * kept, 2 * kept + 1]).ravel()
    return records_of(boards[order], labels[order])


@cache
def player() -> Evaluator:
    """The games need speed more than strength, and the original's net is the quicker."""
    return make_evaluator(read_net(shipped(SHIPPED_NETS["original"])))


@cache
def labeller(program: str | None) -> Callable[[Board], NDArray[np.int32]]:
    """Stockfish's net, or with no program the shipped one."""
    if program is not None:
        net = teacher.teacher_of(export_net(program))
        prefer_huge_pages()
        return partial(teacher.evaluate, net)
    weights = read_net(shipped(SHIPPED_NETS["modern"]))
    assert isinstance(weights, ModernWeights)
    model = ModernModel(weights.width, seed=0)
    model.start_from(weights)
    return lambda boards: np.rint(LABEL_SCALE * model.predict(boards)).astype(np.int32)
