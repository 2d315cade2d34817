"""What python-chess, lichess-bot and fastchess insist on."""

import logging
import random
import time

import chess
import chess.engine
import pytest
from uci_process import MATE_IN_ONE, PROGRAM, TIMEOUT, environment

LICHESS_BOT = {
    "Move Overhead": 100,
    "Threads": 4,
    "Hash": 512,
    "SyzygyPath": "./syzygy/",
    "UCI_ShowWDL": True,
}


def test_python_chess_with_the_settings_of_lichess_bot(tmp_path, caplog):
    caplog.set_level(logging.WARNING)
    with chess.engine.SimpleEngine.popen_uci(
        list(PROGRAM), timeout=TIMEOUT, cwd=tmp_path, env=environment()
    ) as engine:
        assert len(engine.options) == 20
        for option in engine.options.values():
            assert option.parse(option.default) == option.default
        engine.configure(LICHESS_BOT)
        board = chess.Board("r1bqkb1r/4npp1/p1p4p/1p1pP1B1/8/1B6/PPPN1PPP/R2Q1RK1 w kq -")
        for clock in (0.001, 1, 0.001, 1, 1, 0.001):
            limit = chess.engine.Limit(
                white_clock=clock, black_clock=clock, white_inc=1, black_inc=1
            )
            played = engine.play(board, limit, ponder=True, info=chess.engine.INFO_ALL)
            assert {"score", "wdl", "pv"} <= set(played.info), (played, board.move_stack)
            board.push(played.move)
            if not board.is_game_over():
                board.push(played.ponder or next(iter(board.legal_moves)))
            if board.is_game_over():  # on a busy machine, the moves can be poor enough
                break
        assert len(engine.analyse(board.root(), chess.engine.Limit(depth=2), multipv=3)) == 3
        board = chess.Board.from_chess960_pos(3)
        played = engine.play(board, chess.engine.Limit(depth=1), root_moves=[chess.Move(5, 6)])
        assert board.is_castling(played.move)
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("fen", "limits"),
    [
        (MATE_IN_ONE, "wtime 9000 btime 9000"),
        (chess.STARTING_FEN, "depth 2"),
        (chess.STARTING_FEN, "nodes 50"),
        (chess.STARTING_FEN, "mate 1"),
    ],
)
def test_a_search_that_ended_while_pondering_gives_its_score_after_the_hit(engine, fen, limits):
    engine.send(f"position fen {fen}", f"go ponder {limits}")
    engine.read_until("info depth")
    time.sleep(0.3)  # a search that is still going by then only makes the test easier
    engine.ask()
    engine.send("ponderhit")
    answer = engine.answer()
    assert [info["pv"][0] for info in answer.infos[-1:]] == [answer.move]


@pytest.mark.parametrize(
    "fen",
    [
        chess.STARTING_FEN,
        "8/5k2/8/3r4/8/2R5/6K1/8 w - - 93 90",
        "6k1/6p1/8/7Q/8/8/qr4PP/7K w - - 0 1",  # White must give perpetual check
        "7k/8/5K2/8/8/8/8/6Q1 b - - 0 1",
    ],
)
def test_every_move_has_a_score_and_no_line_outlasts_the_game(engine, fen):
    def is_over(board):
        return not any(board.legal_moves) or board.is_repetition(3) or board.halfmove_clock >= 100

    engine.set("OwnBook", "true")
    board, chance = chess.Board(fen), random.Random(1)
    while not is_over(board) and len(board.move_stack) < 10:
        game = f"{fen} moves {' '.join(map(str, board.move_stack))}"
        answer = engine.go(f"nodes {chance.randint(1, 800)}", game)
        assert answer.lines[-1].split()[1::2] == answer.last["pv"][:2]
        for info in answer.infos:
            line = board.copy()
            for move in info["pv"]:
                assert not is_over(line), info
                line.push_uci(move)
        board.push_uci(answer.move)
