"""The `train` command: the loop over batches, and how the learning rate changes along it."""

import time
from pathlib import Path

from pawnstar.nnue.formats import psn1_bytes, read_net
from pawnstar.system.files import replace_file
from training import checkpoint
from training.checkpoint import Report
from training.dataset import split
from training.folder import Folder
from training.model import Batch, Model, batch_of
from training.picture import draw_losses

REPORTS = 50
FEWEST_STEPS_PER_REPORT = 20
WARM_UP_STEPS = 50
COOLING_SHARE = 0.6  # Over this last part of the run, the rate falls evenly to zero.
# The output weights are coarse once rounded, so the rest of the net gets time to adapt to them.
OUTPUT_LAYER_SHARE = 0.8


def train(
    folder: Folder,
    start: Path | None,
    *,
    samples: int,
    batch: int,
    rate: float,
    seed: int,
    cores: int,
) -> None:
    """Go on from the checkpoint, or begin with `start` or at random. Each report writes the net."""
    training, held_out = split(folder, seed, batch)
    settings = {"samples": samples, "batch": batch, "rate": rate, "seed": seed}
    validation = held_out.sample()
    model = Model(seed, cores)
    if start is not None and not folder.checkpoint.exists():
        weights = read_net(start)
        try:
            model.start_from(weights)
        except ValueError as error:
            raise ValueError(f"{start}: {error}") from None
    folder.hold_to("train", {**settings, "positions": len(training)})
    history = checkpoint.restore(folder.checkpoint, model) if folder.checkpoint.exists() else []
    done = history[-1].step if history else 0
    steps = -(-samples // batch)
    steps_per_report = max(FEWEST_STEPS_PER_REPORT, -(-steps // REPORTS))
    print(f"{len(training):,} positions; {done:,} of {steps:,} steps done", flush=True)

    def read_batch(number: int) -> Batch:
        return batch_of(training.batch(number, batch))

    losses = []
    began, coming = time.monotonic(), model.threads.submit(read_batch, done)
    for step in range(done + 1, steps + 1):
        output_layer = step <= OUTPUT_LAYER_SHARE * steps
        if not output_layer:
            model.round_output_layer()
        step_rate = rate * min(1, step / WARM_UP_STEPS, (1 - (step - 1) / steps) / COOLING_SHARE)
        ready, coming = coming.result(), model.threads.submit(read_batch, step)
        losses.append(model.learn(ready, step_rate, step, output_layer=output_layer))
        if step % steps_per_report == 0 or step == steps:
            history.append(Report(step, sum(losses) / len(losses), model.loss(validation)))
            losses.clear()
            _write_results(folder, model, history, batch)
            checkpoint.save(folder.checkpoint, model, history)
            speed = (step - done) / (time.monotonic() - began)
            print(
                f"step {step:,}: loss {history[-1].training:.5f}, "
                f"held out {history[-1].held_out:.5f}, {speed * batch:,.0f} samples/s, "
                f"{(steps - step) / speed / 60:.0f} min to go",
                flush=True,
            )
    _write_results(folder, model, history, batch)
    print(f"wrote {folder.net} and {folder.picture}")


def _write_results(folder: Folder, model: Model, history: list[Report], batch: int) -> None:
    replace_file(folder.net, psn1_bytes(model.weights()))
    replace_file(folder.picture, draw_losses(history, batch).encode())
