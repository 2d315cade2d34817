"""The `check` command: is the teacher really Stockfish's net, and the file really the trainer's?"""

import re

import numpy as np

from pawnstar.evaluation.neural import NeuralEvaluator
from pawnstar.nnue.formats import read_net
from pawnstar.notation.fen import parse_fen
from training import checkpoint
from training.boards import Records, from_fen, to_fen
from training.dataset import split
from training.folder import Folder
from training.model import Model
from training.stockfish import Stockfish
from training.teacher import UNITS_PER_PAWN, evaluate, export_teacher

POSITIONS = 256
# Stockfish prints hundredths of a pawn, and the engine drops the fraction of a centipawn.
TEACHER_TOLERANCE = UNITS_PER_PAWN / 200 + 0.01
ENGINE_TOLERANCE = 1.1


def check(folder: Folder, program: str) -> bool:
    """Print each comparison, on held-out positions. Says whether all were within rounding."""
    held_out = split(folder, 0)[1]
    if not folder.checkpoint.exists():
        raise ValueError(f"{folder.root} has no checkpoint; run `train` first")
    model = Model(0)
    history = checkpoint.restore(folder.checkpoint, model)
    model.round_output_layer()
    records = held_out.batch(0, POSITIONS)
    print(f"held-out loss after {history[-1].step:,} steps: {model.loss(held_out.sample()):.5f}")
    passed = True
    for name, gap, tolerance in (
        ("engine against trainer", _engine_gap(folder, model, records), ENGINE_TOLERANCE),
        ("teacher against Stockfish", _teacher_gap(program, records), TEACHER_TOLERANCE),
    ):
        verdict = "agree" if gap <= tolerance else "DISAGREE"
        print(f"{name}: {verdict}, at most {gap:.2f} apart on {len(records)} positions")
        passed &= gap <= tolerance
    return passed


def _engine_gap(folder: Folder, model: Model, records: Records) -> float:
    engine = NeuralEvaluator(read_net(folder.net))
    boards = [parse_fen(to_fen(squares))[0] for squares in records["squares"]]
    scores = [engine.exact_score(board) for board in boards]
    return float(np.abs(model.predict(records) - np.array(scores)).max())


def _teacher_gap(program: str, records: Records) -> float:
    gaps = []
    with Stockfish(program) as stockfish:
        teacher = export_teacher(stockfish)
        for squares in records["squares"]:
            fen = to_fen(squares)
            answer = stockfish.ask(f"position fen {fen}\neval")
            pawns = re.search(r"NNUE evaluation +([-+.\d]+)", answer)
            if pawns is None:
                raise ValueError(f"Stockfish gave no evaluation of {fen}")
            gaps.append(abs(float(pawns[1]) * UNITS_PER_PAWN - evaluate(teacher, *from_fen(fen))))
    return max(gaps)
