import contextlib
import random
import sys
import threading

import chess
import pytest

from pawnstar import Engine, Limits, Position, Side, Square
from pawnstar.analysis import Advantage, MoveReport
from pawnstar.analysis.positions import analyse_position
from pawnstar.game.draw_offers import Offers, accepts
from pawnstar.game.engine_turn import EngineTurn
from pawnstar.game.game_file import GameFile
from pawnstar.game.live_game import LiveGame, could_mate
from pawnstar.game.time_control import TimeControl, clock_text
from pawnstar.interop.pgn.record import Game
from pawnstar.terminal.board import BoardPicture, evaluation_bar
from pawnstar.terminal.console import Terminal
from pawnstar.terminal.scene import Scene
from pawnstar.terminal.summary import plot


def live_game(fen=chess.STARTING_FEN, moves="", now=lambda: 0.0):
    tags = {"White": "A name that is much too long to fit", "Black": "B", "Result": "*"}
    game = LiveGame(Game(tags, Position(fen)), TimeControl(60, 2), now)
    for move in moves.split():
        game.play(game.position.parse_move(move))
    return game


def terminal(has_colour, has_unicode):
    made = Terminal()
    made.has_colour, made.has_unicode = has_colour, has_unicode
    return made


def test_clocks_run_gain_their_increment_and_are_restored_by_undo():
    moment = [0.0]
    game = live_game(now=lambda: moment[0])
    for moment[0], move in ((10, "e4"), (15, "e5"), (45, "Nf3")):
        game.play(game.position.parse_move(move))
    moment[0] += 1
    assert [game.remaining(side) for side in Side] == [24, 56]
    assert "1. e4 { [%clk 0:00:52.0] }" in game.pgn()
    game.undo(1)
    assert [game.remaining(side) for side in Side] == [52, 57]
    assert not game.check_flag()
    moment[0] += 52
    assert game.check_flag()
    assert str(game.outcome) == "Black wins by time forfeit"


def test_each_period_of_a_time_control_brings_its_time():
    control = TimeControl.from_tag("40/5400+30:20/3600:900+10")
    assert [control.gain(move) for move in (1, 40, 41, 60, 61, 100)] == [30, 3630, 0, 900, 10, 10]
    assert [control.at(move)[1] for move in (1, 40, 41, 61)] == [40, 1, 20, None]
    assert [TimeControl.from_tag("2/60").gain(move) for move in (1, 2, 3, 4)] == [0, 60, 0, 60]
    assert TimeControl.from_tag(str(control)) == control
    assert TimeControl.from_tag("40/5400:soon") is None


def test_draws_are_agreed_when_worse_or_played_out_and_offered_when_nothing_happens():
    early, late = Position(), Position("r3k3/8/8/8/8/8/8/R3K3 w - - 20 50")
    assert [accepts(lead, early) for lead in (-1, 0, 1)] == [True, False, False]
    assert [accepts(lead, late) for lead in (-1, 0, 1)] == [True, True, False]

    def offered_at(leads, position):
        offers = Offers()
        return [
            i for i, lead in enumerate(leads) if offers.consider(lead, Position(position.fen()))
        ]

    assert offered_at([0] * 25, late) == [7, 23]
    assert offered_at([0, 0, 0, 0, 2] * 5, late) == offered_at([0] * 25, early) == []


def test_a_bare_king_cannot_win_on_time():
    moment = [0.0]
    game = live_game("4k3/8/8/8/8/8/8/Q3K3 w - -", now=lambda: moment[0])
    moment[0] = 61
    assert game.check_flag()
    assert game.outcome.result == "1/2-1/2"


def test_mating_material_agrees_with_python_chess():
    chance = random.Random(1)
    for _ in range(400):
        board = chess.Board("7k/8/8/8/8/8/8/K7 w - -")
        for square in chance.sample(range(24, 40), chance.randint(1, 3)):
            board.set_piece_at(square, chess.Piece.from_symbol(chance.choice("NBBRQPnbbrqp")))
        if board.is_valid():
            expected = not board.has_insufficient_material(chess.WHITE)
            assert could_mate(Position(board.fen()), Side.WHITE) == expected, board.fen()


def test_clock_faces():
    assert list(map(clock_text, (5400, 299.2, 9.99, 0))) == ["1:30:00", "5:00", "0:09.9", "0:00.0"]


@pytest.mark.parametrize("has_colour", [False, True])
@pytest.mark.parametrize("has_unicode", [False, True])
def test_a_scene_fits_its_terminal(has_colour, has_unicode):
    game = live_game(moves="e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3")
    with Engine(evaluator="classical") as engine:
        report = analyse_position(engine, game.position, Limits(depth=1), 1)
    for is_large, width, height in ((True, 78, 18), (False, 62, 9)):
        rows = Scene(game, Side.BLACK, report).rows(terminal(has_colour, has_unicode), is_large)
        text = "\n".join(row.plain for row in rows)
        assert (max(row.cell_len for row in rows), len(rows)) == (width, height)
        assert text.isascii() != has_unicode
        assert "9. h3" in text
        assert "depth 1" in text
        assert "Ruy Lopez, Closed" in text


def test_the_last_move_and_check_are_painted_and_a1_is_dark():
    game = live_game(moves="e4 f5 Qh5")
    picture = BoardPicture(terminal(True, True), game.position, Side.WHITE, game.last_move)
    dark, light, check, moved = map(picture.paint, (Square.A1, Square.H1, Square.E8, Square.H5))
    assert len({dark, light, check, moved}) == 4
    assert (picture.paint(Square.D1), picture.paint(Square.H8)) == (moved, dark)


def test_the_bar_grows_from_each_sides_own_end():
    def bar(bottom):
        return "".join(
            row.plain[0] for row in evaluation_bar(terminal(False, False), 0.75, bottom, 8)
        )

    assert (bar(Side.WHITE), bar(Side.BLACK)) == ("::######", "######::")


def test_the_plot_shows_who_leads_and_fits_however_long_the_game():
    def moves(chances):
        return [
            MoveReport(
                1 + ply // 2, Side(ply % 2), None, "", Advantage(0, None, share), loss, mark, ()
            )
            for ply, share in enumerate(chances)
            for loss, mark in [(1, "blunder") if share == 0 else (0, None)]
        ]

    rows = [row.plain[6:] for row in plot(moves([0.5, 1, 0]), 80, has_unicode=False)]
    assert rows[:7] == ["   ###"] * 3 + ["------B--"] + ["      ###"] * 3
    rows = [row.plain for row in plot(moves([1] * 500 + [0] + [1] * 500), 80, has_unicode=True)]
    assert max(map(len, rows)) == 79
    assert rows[3].count("B") == 1


def test_a_search_abandoned_before_it_is_asked_for_never_runs():
    with Engine(evaluator="classical") as engine:
        threads = threading.active_count()
        thinking = EngineTurn(engine, Position(), Limits())
        assert threading.active_count() == threads  # or a signal here would leave it running
        thinking.abandon()


def test_drawing_goes_on_to_standard_output_while_an_evaluation_has_it_redirected(capsys):
    made = Terminal()
    with contextlib.redirect_stdout(sys.stderr):
        made.print("board")
    assert capsys.readouterr() == ("board\n", "")


def test_games_begun_together_get_files_of_their_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for text in "abc":
        GameFile().write(text)
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["a", "b", "c"]
