import random

import chess
import pytest
from uci_process import MATE_IN_ONE as M
from uci_process import remarks


@pytest.mark.parametrize(
    ("fen", "kept", "moves"),
    [
        ("4k3/8/8/8/8/8/4P3/4K3 w KQkq - 0 1", "w - -", 6),
        ("r5k1/8/8/8/8/8/8/R4K1R w KQkq - 0 1", "w - -", 24),
        ("4k3/8/8/2P5/8/8/8/4K3 w - b6 0 1", "w - -", 6),
    ],
)
def test_rights_that_the_board_does_not_bear_out_are_dropped(engine, fen, kept, moves):
    assert len(engine.perft(1, fen)) == moves
    assert engine.ask("getboard") == [f"{fen.split()[0]} {kept} 0 1"]


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("fen R6k/8/6K1/8/8/8/8/8 w - -", "Black is in check"),
        ("fen 8/8/6K1/8/8/8/8/R7 w - -", "Black has no kings"),
        ("fen 7k/8/6K1/8/8/8/8/RK6 w - -", "White has 2 kings"),
        ("fen 7k/8/6K1/8/8/8/8/P7 w - -", "pawn on a1"),
        ("fen p6k/8/6K1/8/8/8/8/8 w - -", "pawn on a8"),
        ("fen 7k/8/8/8/8/P7/PPPPPPPP/RNBQKBNR w - -", "17 men"),
        ("fen 6k/8/6K1/8/8/8/8/R7 w - -", "rank 8 has 7 squares"),
        ("fen 7k/8/6K1/8/8/8/8/R8 w - -", "rank 1 has 9 squares"),
        ("startpos moves e2e4 e8e6", "e8e6"),
        ("startpos moves e2e4 0000", "0000"),
        ("startpos e2e4", "expected 'moves'"),
        (f"fen {M} moves a1b1;", "a1b1;"),
        ("", "a FEN needs"),
    ],
)
def test_a_refusal_lasts_until_a_good_position(engine, position, cause):
    assert cause in remarks(engine.ask(f"position fen {M}", f"position {position}"))
    assert engine.go("depth 1").move == "0000"
    assert "refused" in remarks(engine.ask("ucinewgame", "getboard"))
    assert engine.go("wtime 1000 btime 1000").move == "0000"
    assert engine.go("depth 1", M).move == "a1a8"


@pytest.mark.parametrize(
    ("ending", "counters"),
    [
        ("", "0 1"),
        ("moves", "0 1"),
        ("0 0 moves", "0 1"),
        ("0 1;", "0 1"),
        ('bm Ra8#; id "my moves 1";', "0 1"),
        ("0 1;moves a1b1 h8g8 b1a1 g8h8", "4 3"),
        ("120 300", "120 300"),
        ("99 70000", "99 70000"),
    ],
)
def test_what_may_follow_the_fourth_field(engine, ending, counters):
    for limits in ("depth 3", "movetime 0"):
        answer = engine.go(limits, f"{M} {ending}")
        assert (answer.move, answer.last["score"], answer.remarks) == ("a1a8", "mate 1", "")
    assert engine.ask("getboard") == [f"{M} {counters}"]


def test_the_word_fen_may_be_left_out(engine):
    assert engine.ask(f"position {M}", "getboard") == [f"{M} 0 1"]


def test_a_game_of_1200_plies(engine):
    board, chance = chess.Board(), random.Random(1)
    while board.ply() < 1200:
        moves = list(board.legal_moves)
        quiet = [move for move in moves if not (board.is_zeroing(move) or board.gives_check(move))]
        pushes = [move for move in moves if board.is_zeroing(move) and not board.is_capture(move)]
        board.push(chance.choice((board.halfmove_clock > 70 and pushes) or quiet or moves))
    engine.send(f"position startpos moves {' '.join(map(str, board.move_stack))}")
    answer = engine.go("depth 2")
    assert chess.Move.from_uci(answer.move) in board.legal_moves
    assert answer.last["seldepth"] < 30
    assert engine.ask("getboard") == [board.fen(en_passant="fen")]


def test_moves_can_be_taken_back_and_replaced(engine):
    for moves in ("e2e4 e7e5 g1f3", "e2e4", "e2e4 c7c5", "d2d4 c7c5", "d2d4 c7c5 d4c5"):
        engine.ask("position startpos moves e2e4 e7e5 e1e3")
        board = chess.Board()
        for move in moves.split():
            board.push_uci(move)
        shown = engine.ask(f"position startpos moves {moves}", "getboard")
        assert shown == [board.fen(en_passant="fen")]


@pytest.mark.parametrize("limits", ["depth 5", "wtime 1000 btime 1000", "mate 1", ""])
@pytest.mark.parametrize(
    ("fen", "score"),
    [("R6k/8/6K1/8/8/8/8/8 b - -", "mate 0"), ("7k/5Q2/6K1/8/8/8/8/8 b - -", "cp 0")],
)
def test_a_finished_game(engine, fen, score, limits):
    assert engine.go(limits, fen).lines == [f"info depth 0 score {score}", "bestmove 0000"]


@pytest.mark.parametrize("limits", ["depth 4", "btime 600000", "movetime 600000", "mate 3"])
def test_a_forced_move_has_its_true_score(engine, limits):
    answer = engine.go(limits, "7k/R7/1R6/8/8/8/8/K7 b - -")
    assert (answer.move, answer.last["score"]) == ("h8g8", "mate -1")


@pytest.mark.parametrize("limits", ["depth 4", "movetime 0"])
def test_the_winner_avoids_a_third_repetition(engine, limits):
    game = "7k/8/8/8/8/8/1Q6/K7 b - - 0 1 moves h8g8 b2b1 g8h8 b1b2 h8g8 b2b1 g8h8"
    assert engine.go(limits, game).move != "b1b2"
    assert engine.go(f"{limits} searchmoves b1b2").last["score"] == "cp 0"


def test_castling_onto_the_rook_is_read_but_not_written(engine):
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    after = engine.ask(f"position fen {fen} moves e1h1", "getboard")
    assert after == ["4k3/8/8/8/8/8/8/5RK1 b - - 1 1"]
    assert engine.go("depth 1 searchmoves e1h1", fen).move == "e1g1"
    engine.set("UCI_Chess960", "true")
    assert engine.go("depth 1 searchmoves e1h1").move == "e1h1"


@pytest.mark.parametrize("right", ["H", "K"])
def test_chess960_tells_castling_from_a_king_step(engine, right):
    engine.set("UCI_Chess960", "true")
    fen = f"4k3/8/8/8/8/8/8/5K1R w {right} - 0 1"
    assert {"f1h1", "f1g1"} <= set(engine.perft(1, fen))
    for move, rank in (("f1h1", "5RK1"), ("f1g1", "6KR")):
        after = engine.ask(f"position fen {fen} moves {move}", "getboard")
        assert after == [f"4k3/8/8/8/8/8/8/{rank} b - - 1 1"]
