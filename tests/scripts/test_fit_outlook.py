from collections import Counter

from fit_outlook import fit, observations
from pawnstar.thinking.outlook import win_chance


def test_scores_and_results_are_the_movers(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(
        '[Result "0-1"]\n[FEN "4k3/8/8/8/8/8/r7/4K3 b - - 0 1"]\n\n'
        "1... Kd7 {+4.00/9 0.1s} 2. Kd1 {-3.00/8 0.1s} Kd6 {+M9/12 0.1s} 0-1\n\n"
        '[Result "*"]\n\n1. e4 {+0.30/9 0.1s} *\n'
    )
    assert list(observations(path, pawn_value=200)) == [(2.0, 1), (-1.5, -1)]


def test_a_known_curve_is_found_again():
    counts = Counter()
    for pawns in (0, 0.5, 1, 2, 3):
        win, loss = win_chance(pawns, 1.3, 0.6), win_chance(-pawns, 1.3, 0.6)
        for result, chance in ((1, win), (0, 1 - win - loss), (-1, loss)):
            counts[pawns, result] = round(100_000 * chance)
    assert fit(counts) == (1.3, 0.6)
