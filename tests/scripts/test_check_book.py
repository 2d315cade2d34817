"""scripts/check_book.py, and the form of the shipped book."""

import shlex
import sys
from pathlib import Path

import chess
import pytest

import check_book
from check_book import Analysis, check_form, check_scores
from pawnstar.lab.match.book_lines import SHIPPED_BOOK, BookLine, read_book_lines

MOCK = shlex.join([sys.executable, "-S", str(Path(__file__).parents[1] / "support/mock_engine.py")])


def form_of(*texts):
    lines = [BookLine(number, tuple(text.split()), "") for number, text in enumerate(texts, 1)]
    return check_form(lines)


def test_the_shipped_book_is_legal_named_and_large():
    lines = read_book_lines(SHIPPED_BOOK)
    walks, findings = check_form(lines)
    assert findings == []
    assert len(walks) >= 500
    assert all(line.name and 8 <= len(line.moves) <= 16 for line in lines)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
def test_a_book_as_people_save_it(tmp_path, encoding):
    text = "# Flank\r\n\r\n1.g1f3 1... d7d5 2. c2c4?  # Réti\r\n"
    (tmp_path / "a.book").write_bytes(text.encode(encoding))
    assert read_book_lines(tmp_path / "a.book") == [BookLine(3, ("g1f3", "d7d5", "c2c4?"), "Réti")]


@pytest.mark.parametrize(
    ("texts", "problem"),
    [
        (["e2e4", "e2e4 e2e4"], "ply 2, 'e2e4', is not a legal move"),
        (["e2e4", "0000"], "ply 1, '0000', is not a legal move"),
        (["e2e4", "e2e4"], "repeats line 1"),
        (
            ["d2d4 e7e6 c2c4 b7b6?", "c2c4 e7e6 d2d4 b7b6"],
            "plays 2...b6, which line 1 marks with ?",
        ),
    ],
)
def test_faults_of_form(texts, problem):
    assert [(line.number, found) for line, found in form_of(*texts)[1]] == [(2, problem)]


@pytest.mark.parametrize(
    ("text", "best", "white_scores", "problems"),
    [
        ("g2g4 d7d5", "e2e4", [30, -20, -20], []),
        ("g2g4 d7d5", "e2e4", [30, -21, -21], ["1.g4 loses 51 centipawns against e2e4"]),
        ("g2g4 d7d5", "g2g4", [30, -90, -90], []),
        ("e2e4 f7f5", "e2e4", [30, 30, 90], ["1...f5 loses 60 centipawns against e2e4"]),
        ("g2g4? d7d5", "e2e4", [30, -150, -150], []),
        ("g2g4 d7d5?", "g2g4", [30, -150, -150], ["ends 150 centipawns down for white"]),
        ("e2e4", "e2e4", [30, 101], ["ends 101 centipawns down for black"]),
    ],
)
def test_losses_and_final_positions(text, best, white_scores, problems):
    walks, _ = form_of(text)
    (steps,) = walks.values()
    positions = [chess.Board().epd(), *(step.after for step in steps)]
    analyses = {
        position: Analysis(best, score * (-1) ** ply)
        for ply, (position, score) in enumerate(zip(positions, white_scores, strict=True))
    }
    assert [problem for _, problem in check_scores(walks, analyses, 50, 100)] == problems


def test_searches_are_resumed_from_a_torn_cache(tmp_path, capsys):
    (tmp_path / "a.book").write_text("g1f3\ng1f3\n")
    cache = tmp_path / "cache"
    after = "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R b KQkq -"
    cache.write_text(f"\nMock at 5 nodes\t120\td7d5\t{after}\tend\nMock at 5 nodes\t3")
    arguments = [str(tmp_path / "a.book"), "--engine", MOCK, "--nodes", "5", "--cache", str(cache)]
    for missing in (1, 0):
        assert check_book.main(arguments) == 1
        printed = capsys.readouterr().out
        assert f"2 positions, {missing} to search" in printed
        assert "line 1: ends 120 centipawns down for white" in printed


def test_bad_input_names_its_cause(tmp_path, capsys):
    book = tmp_path / "a.book"
    book.write_text("e2e4\n")
    for arguments, message in [
        ([tmp_path / "none.book"], "cannot read"),
        ([book, "--engine", "no-such-engine"], "no-such-engine"),
        ([book, "--cache", book], "not a cache"),
    ]:
        assert check_book.main([str(word) for word in arguments]) == 2
        assert message in capsys.readouterr().err
    assert book.read_text() == "e2e4\n"
