"""The `data` command: play each shard's games, then turn them into labelled positions."""

import time

import numpy as np

from pawnstar.system.files import read_bytes, replace_file
from training.folder import Folder
from training.positions import make_positions
from training.selfplay import play_shard
from training.stockfish import Stockfish
from training.teacher import Teacher, export_teacher

MAX_SHARD_SIZE = 64 << 20


def make_data(folder: Folder, program: str, shards: range, *, games: int, seed: int) -> None:
    """Make those of the shards that are missing. Each depends only on its number and the seed."""
    with Stockfish(program) as stockfish:
        teacher = export_teacher(stockfish)
        folder.create()
        folder.hold_to("data", {"seed": seed, "games": games})
        missing = [shard for shard in shards if not folder.positions(shard).exists()]
        start = time.monotonic()
        for done, shard in enumerate(missing, 1):
            if not folder.games(shard).exists():
                text = play_shard(stockfish, f"{seed} {shard}", games)
                replace_file(folder.games(shard), text.encode())
            count = _label_shard(folder, teacher, seed, shard)
            minutes = (time.monotonic() - start) / 60 / done * (len(missing) - done)
            print(f"shard {shard}: {count:,} positions, {minutes:.0f} min to go", flush=True)
    print(f"shards ready in {folder.root}: {len(folder.position_files())}")


def _label_shard(folder: Folder, teacher: Teacher, seed: int, shard: int) -> int:
    shard_seed = int(np.random.SeedSequence([seed, shard]).generate_state(1)[0])
    played = read_bytes(folder.games(shard), MAX_SHARD_SIZE)
    try:
        records = make_positions(teacher, played, shard_seed)
    except ValueError as error:
        raise ValueError(f"{folder.games(shard)}: {error}; delete it to play it again") from None
    replace_file(folder.positions(shard), records.tobytes())
    return len(records)
