"""The picture of a run's losses."""

import io

import matplotlib
from matplotlib.figure import Figure

from pawnstar.lab.train.checkpoint import Report


def plot_losses(history: list[Report], batch: int) -> bytes:
    figure = Figure(figsize=(6.4, 3.2), layout="constrained")
    axes = figure.subplots()
    millions = [report.step * batch / 1e6 for report in history]
    axes.plot(millions, [report.training for report in history], ".-", label="training")
    axes.plot(millions, [report.held_out for report in history], ".-", label="held out")
    # The first reports would squash all the later ones.
    later = [loss for report in history[len(history) // 10 :] for loss in report[1:]]
    axes.set(xlabel="millions of samples", ylabel="loss", ylim=(0.9 * min(later), 1.1 * max(later)))
    axes.legend()
    picture = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "pawnstar"}):
        figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None})
    return picture.getvalue()
