"""The loop over batches, how the learning rate changes along it, and what it writes as it goes."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pawnstar.evaluation.choice import make_evaluator
from pawnstar.lab.train import checkpoint
from pawnstar.lab.train.checkpoint import Model, Report
from pawnstar.lab.train.dataset import Dataset
from pawnstar.lab.train.folder import Folder
from pawnstar.lab.train.loss import loss_and_slopes
from pawnstar.lab.train.plot import plot_losses
from pawnstar.lab.train.records import Records, boards_in, to_fen
from pawnstar.nnue.files import read_net
from pawnstar.nnue.modern.architecture import SCORE_SCALE
from pawnstar.notation.fen import parse_men
from pawnstar.system.files import OutputFile, starts_with
from pawnstar.system.machine import prefer_huge_pages

REPORTS = 50
FEWEST_STEPS_PER_REPORT, MOST_SAMPLES_PER_REPORT = 20, 100_000_000
WARM_UP_STEPS = 50
COOLING_SHARE = 0.6  # Over this last part of the run, the rate falls evenly to zero.
CHECKED_POSITIONS = 200
ROUNDING_ERROR = 25  # on average, between the trainer's scores and the engine's; a pawn is some 400


@dataclass(frozen=True)
class Schedule:
    samples: int
    batch: int
    rate: float

    @property
    def steps(self) -> int:
        return -(-self.samples // self.batch)

    def rate_at(self, step: int) -> float:
        return self.rate * min(
            1, step / WARM_UP_STEPS, (1 - (step - 1) / self.steps) / COOLING_SHARE
        )


class Results:
    """The files that training replaces. They are its own only in a folder where it has begun."""

    def __init__(self, folder: Folder) -> None:
        has_begun = bool(folder.settings("train"))

        def file(path: Path, *beginnings: bytes) -> OutputFile:
            return OutputFile(path, lambda path: has_begun and starts_with(*beginnings)(path))

        folder.create()
        self.net, self.plot = file(folder.net, b"PSN"), file(folder.plot, b"<svg", b"<?xml")
        self.checkpoint = file(folder.checkpoint, b"")

    def write(self, model: Model, history: list[Report], batch: int) -> None:
        self.net.write(model.net_bytes())
        self.plot.write(plot_losses(history, batch))
        checkpoint.save(self.checkpoint, model, history)


def train(
    model: Model,
    training: Dataset,
    validation: Records,
    schedule: Schedule,
    results: Results,
    say: Callable[[str], None],
    show: Callable[[str], None],
) -> None:
    """Go on from the checkpoint, if there is one. Each report writes the net."""
    saved, batch, steps = results.checkpoint, schedule.batch, schedule.steps
    history = checkpoint.restore(saved.path, model) if saved.holds_something else []
    done = history[-1].step if history else 0
    steps_per_report = min(-(-steps // REPORTS), MOST_SAMPLES_PER_REPORT // batch)
    steps_per_report = max(FEWEST_STEPS_PER_REPORT, steps_per_report)
    say(f"{len(training):,} positions; {done:,} of {steps:,} steps done")
    prefer_huge_pages()

    def read_batch(number: int) -> object:
        return model.prepare(training.batch(number, batch))

    losses, began = [], 0.0
    coming = model.threads.submit(read_batch, done)
    for step in range(done + 1, steps + 1):
        ready, coming = coming.result(), model.threads.submit(read_batch, step)
        losses.append(model.learn(ready, schedule.rate_at(step), step, step / steps))
        began = began or time.monotonic()  # the first step waits for the compiler
        speed = (step - done) / (time.monotonic() - began + 1e-3)
        pace = f"{speed * batch:,.0f} samples/s, {(steps - step) / speed / 60:.0f} min to go"
        show(f"step {step:,} of {steps:,}: {pace}")
        if step % steps_per_report == 0 or step == steps:
            history.append(Report(step, sum(losses) / len(losses), loss_on(model, validation)))
            losses.clear()
            results.write(model, history, batch)
            _, loss, held_out = history[-1]
            say(f"step {step:,}: loss {loss:.5f}, held out {held_out:.5f}, {pace}")
    if done == steps:
        results.write(model, history, batch)
    check_with_engine(model, validation, results.net.path)
    say(f"wrote {results.net.path} and {results.plot.path}")


def loss_on(model: Model, records: Records) -> float:
    boards = boards_in(records)
    return loss_and_slopes(
        model.predict(boards), records["label"], np.count_nonzero(boards, axis=1)
    )[0]


def check_with_engine(model: Model, records: Records, path: Path) -> None:
    """The engine finds a position's inputs and adds up its layers by code of its own."""
    boards, evaluator = boards_in(records[:CHECKED_POSITIONS]), make_evaluator(read_net(path))
    scores = np.array([evaluator.score(parse_men(to_fen(board))) for board in boards])
    if not np.abs(SCORE_SCALE * model.predict(boards) - scores).mean() < ROUNDING_ERROR:
        raise ValueError(
            f"the engine does not score {path} as the trainer does; try a lower --rate"
        )
