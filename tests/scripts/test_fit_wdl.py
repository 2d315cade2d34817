from collections import Counter

import pytest

from fit_wdl import fit, observations
from pawnstar.thinking.wdl import Curve, win_chance


def test_scores_and_results_are_the_movers(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(
        '[Result "0-1"]\n[FEN "4k3/8/8/8/8/8/r7/4K3 b - - 0 1"]\n\n'
        "1... Kd7 {+4.00/9 0.1s} 2. Kd1 {-3.00/8 0.1s} Kd6 {+M9/12 0.1s} 0-1\n\n"
        '[Result "*"]\n\n1. e4 {+0.30/9 0.1s} *\n'
    )
    assert list(observations(path)) == [(4.0, 5, 1), (-3.0, 5, -1)]


def test_a_known_curve_is_found_again():
    counts, curves = Counter(), (Curve(0.8, 0.2), Curve(1.5, 0.7))
    for material in (10, 40, 70):
        for pawns in (0, 0.5, 1, 2, 3):
            win, loss = win_chance(pawns, material, *curves), win_chance(-pawns, material, *curves)
            for result, chance in ((1, win), (0, 1 - win - loss), (-1, loss)):
                counts[pawns, material, result] = round(100_000 * chance)
    for found, known in zip(fit(counts), curves, strict=True):
        assert found == pytest.approx(known, abs=0.021)
