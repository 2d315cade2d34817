"""The losses of a run, as an SVG picture."""

import math

from training.checkpoint import Report

LEFT, RIGHT, TOP, BOTTOM = 70, 610, 40, 300


def draw_losses(history: list[Report], batch: int) -> str:
    curves = {
        ("training", "#1f77b4"): [report.training for report in history],
        ("held out", "#d95f02"): [report.held_out for report in history],
    }
    millions = [report.step * batch / 1e6 for report in history]
    most = max(max(losses) for losses in curves.values())

    def x(samples: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * samples / millions[-1], 1)

    def y(loss: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * loss / most, 1)

    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 350" width="640" '
        'font-family="sans-serif" font-size="13" text-anchor="middle">',
        "<title>Loss during training</title>",
        '<rect width="640" height="350" fill="white"/>',
        f'<text x="{LEFT - 30}" y="22">loss</text>',
        f'<text x="{(LEFT + RIGHT) // 2}" y="340">millions of samples</text>',
    ]
    for tick in _ticks(most):
        parts.append(f'<path d="M{LEFT} {y(tick)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(f'<text x="{LEFT - 8}" y="{y(tick)}" dy="4" text-anchor="end">{tick:g}</text>')
    parts += [f'<text x="{x(tick)}" y="320">{tick:g}</text>' for tick in _ticks(millions[-1])]
    for place, ((name, colour), losses) in enumerate(curves.items()):
        points = " ".join(f"{x(a)},{y(b)}" for a, b in zip(millions, losses, strict=True))
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        parts.append(f'<text x="{RIGHT - 110 + 80 * place}" y="22" fill="{colour}">{name}</text>')
    return "\n".join([*parts, "</svg>\n"])


def _ticks(most: float) -> list[float]:
    """Round numbers from zero up to `most`, eight steps at most."""
    power = 10.0 ** math.floor(math.log10(most / 8))
    step = next(power * factor for factor in (1, 2, 5, 10) if most <= 8 * power * factor)
    return [step * index for index in range(int(most / step) + 1)]
