import shutil

import pytest

from check_book import MATE_SCORE
from check_verdicts import main, reference_verdict

STOCKFISH = shutil.which("stockfish") or shutil.which("/usr/games/stockfish")


def test_the_reference_has_lichesss_thresholds():
    falls = [reference_verdict(0, after) for after in (-50, -60, -115, -170)]
    assert falls == ["fine", "inaccuracy", "mistake", "blunder"]
    mates = [reference_verdict(before, 2 - MATE_SCORE) for before in (-1000, -800, -600)]
    assert mates == ["inaccuracy", "mistake", "blunder"]


@pytest.mark.skipif(STOCKFISH is None, reason="Stockfish is not installed")
def test_a_blunder_is_counted_and_the_searches_are_kept(tmp_path, capsys):
    games = tmp_path / "games.pgn"
    games.write_text("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0")
    words = [str(games), "--engine", STOCKFISH, "--nodes", "3000", "--our-nodes", "300"]
    for searches in (8, 0):
        main([*words, "--cache", str(tmp_path / "cache.tsv")])
        output = capsys.readouterr().out
        assert f" {searches} to search" in output
        assert "get ? or ??: 1 of 1" in output
        assert "miss a mate: 1 of 1" in output
