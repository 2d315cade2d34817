import os
import random
import shutil

import chess
import chess.syzygy
import pytest
from uci_process import MATE_IN_ONE as M

from pawnstar.core.flags import COMPILED

QUEEN_AND_ROOK = "8/8/4Q3/8/1r6/3K4/1k6/8 w - - 20 11"


@pytest.fixture
def tables(data, engine):
    assert " tables in " in engine.set("SyzygyPath", data / "syzygy")
    with chess.syzygy.open_tablebase(data / "syzygy") as tables:
        yield tables


def sign(info):
    value = int(info["score"].split()[1])
    return (value > 0) - (value < 0)


def test_a_list_of_folders(engine, tmp_path):
    (folder := tmp_path / "tables à moi").mkdir()
    entries = ["", f"{folder}{os.sep}", " ", str(tmp_path / "missing"), ""]
    found, missing = engine.set("SyzygyPath", os.pathsep.join(entries)).splitlines()
    assert found == f"info string SyzygyPath: 0 tables in {folder}{os.sep}"
    assert f"cannot read {tmp_path / 'missing'}" in missing
    assert engine.set("SyzygyPath", "<empty>") == ""
    assert engine.go("depth 1", M).move == "a1a8"


def test_the_published_values_are_reported_and_kept(engine, tables, data):
    lines = (data / "syzygy" / "endgame.epd").read_text().splitlines()
    for line in lines if COMPILED else lines[::8]:
        board, known = chess.Board.from_epd(line)
        if board.is_game_over():
            continue
        answer = engine.go("depth 1", line)
        assert sign(answer.last) == int(known["wdl"] / 2), line
        board.push_uci(answer.move)
        assert -tables.probe_wdl(board) == known["wdl"], line


def test_a_win_is_brought_home_and_only_inside_fifty_moves(engine, tables):
    men = "8/8/8/8/8/2k5/8/K6R w - -"
    plies = tables.probe_dtz(chess.Board(men))
    assert engine.go("depth 1", f"{men} {101 - plies} 90").last["score"] == "cp 0"
    board = chess.Board(f"{men} {100 - plies} 90")
    while any(board.legal_moves) and board.halfmove_clock < 100:
        answer = engine.go("depth 1", board.fen())
        assert sign(answer.last) == (1 if board.turn else -1)
        board.push_uci(answer.move)
    assert board.is_checkmate()


def test_the_tables_obey_searchmoves(engine, tables):
    fen = "8/8/8/8/8/2k5/8/K6R w - -"
    answer = engine.go("depth 2 searchmoves h1h3 h1c1", fen)
    assert (answer.move in ("h1h3", "h1c1"), answer.last["score"]) == (True, "cp 20000")
    answer = engine.go("depth 1 searchmoves h1h2", "8/8/8/8/8/6k1/8/K6R w - -")
    assert (answer.move, answer.last["score"]) == ("h1h2", "cp 0")


def test_damaged_tables_cost_only_their_help(engine, data, tmp_path):
    fen, chance = "8/8/8/8/8/2k5/8/K6R w - -", random.Random(1)
    whole = (data / "syzygy" / "KRvK.rtbz").read_bytes()
    shutil.copy(data / "syzygy" / "KRvK.rtbw", tmp_path)
    for contents in (b"", whole[:80], whole[:-1], whole[:4] + chance.randbytes(len(whole) - 4)):
        engine.set("SyzygyPath", "")
        (tmp_path / "KRvK.rtbz").write_bytes(contents)
        engine.set("SyzygyPath", tmp_path)
        answer = engine.go("depth 1", fen)
        assert chess.Move.from_uci(answer.move) in chess.Board(fen).legal_moves
        assert "damaged" in answer.remarks


def test_a_table_under_another_name_is_reported(engine, data, tmp_path):
    shutil.copytree(data / "syzygy", tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile)
    shutil.copyfile(tmp_path / "KRvKN.rtbz", tmp_path / "KQvKR.rtbz")
    engine.set("SyzygyPath", tmp_path)
    answer = engine.go("depth 2", QUEEN_AND_ROOK)
    assert "a table that KQvKR needs is damaged" in answer.remarks
    assert answer.move != "e6h3"


def test_results_alone_are_used_for_what_they_know(engine, tables, data, tmp_path):
    for path in (data / "syzygy").glob("*.rtbw"):
        shutil.copyfile(path, tmp_path / path.name)
    engine.set("SyzygyPath", tmp_path)
    board = chess.Board("8/8/8/1k6/8/8/4P3/4K3 w - -")
    answer = engine.go("depth 1", board.fen())
    board.push_uci(answer.move)
    assert (answer.last["score"], answer.remarks, tables.probe_wdl(board)) == ("cp 20000", "", -2)


@pytest.mark.parametrize("limit", ["movetime 0", "movetime 10", "nodes 1"])
def test_with_no_time_a_win_is_still_kept(engine, tables, limit):
    board = chess.Board(QUEEN_AND_ROOK)
    board.push_uci(engine.go(limit, QUEEN_AND_ROOK).move)
    assert tables.probe_wdl(board) == -2


def test_a_short_mate_is_played(engine, tables):
    assert engine.go("nodes 3000", "8/8/8/8/8/2Q3Q1/k7/7K w - -").last["score"] == "mate 2"


def test_a_queen_beats_the_best_defence_with_next_to_no_search(engine, tables):
    def resistance(move):
        board.push(move)
        plies = tables.probe_dtz(board) * (board.halfmove_clock > 0)
        board.pop()
        return plies

    board = chess.Board(QUEEN_AND_ROOK)
    while board.rooks and not board.is_game_over(claim_draw=True):
        if board.turn:
            played = " ".join(map(str, board.move_stack))
            board.push_uci(engine.go("nodes 20", f"{QUEEN_AND_ROOK} moves {played}").move)
        else:
            board.push(max(list(board.legal_moves), key=resistance))
    assert board.is_checkmate() or (not board.rooks and tables.probe_wdl(board) == -2)


@pytest.mark.parametrize(
    "position",
    [
        "7k/8/8/8/P1K5/p7/8/8 w - - 98 1",
        "8/8/8/8/1p6/1k4P1/7K/8 w - - 97 1",
        "8/8/8/8/2k5/3B4/4K3/7N b - - 43 1",
    ],
)
def test_a_result_that_hangs_on_a_rounded_distance_is_not_certain(engine, tables, position):
    assert abs(engine.go("depth 4", position).last["cp"]) < 20_000


def test_a_third_repetition_is_a_draw(engine, tables):
    moves = "a1a2 d5d6 a2a1 d6d5 a1a2 d5d6 a2a1"
    answer = engine.go("depth 3", f"8/8/8/3k4/8/8/8/R3K3 w - - 0 1 moves {moves}")
    assert (answer.move, answer.last["score"]) == ("d6d5", "cp 0")


@pytest.mark.skipif(not COMPILED, reason="too many nodes for the interpreter")
def test_the_first_mate_found_is_not_kept_when_there_is_a_shorter(engine, tables):
    engine.set("EvalFile", "<empty>")
    assert engine.go("nodes 100000", "8/3k4/8/8/3K4/8/8/5QQ1 w - -").last["score"] == "mate 2"


def test_every_line_of_multipv_has_its_verdict(engine, tables):
    engine.set("MultiPV", 3)
    first, *others = engine.go("depth 3", "8/1k6/8/8/8/R1K2n2/8/8 w - -").infos[-3:]
    assert (first["pv"][0], first["score"]) == ("a3a5", "cp 20000")
    assert [line["score"] for line in others] == ["cp 0"] * 2


def plain_result(board, tables):
    """Every move is tried, until the clock runs out or starts again."""
    if board.is_checkmate():
        return -1
    if board.halfmove_clock >= 100 or board.is_stalemate() or board.is_insufficient_material():
        return 0
    if not board.halfmove_clock:
        return int(tables.probe_wdl(board) / 2)
    best = -1
    for move in [*board.legal_moves]:
        board.push(move)
        best = max(best, -plain_result(board, tables))
        board.pop()
        if best == 1:
            break
    return best


def test_near_the_fiftieth_move_what_is_shown_as_certain_is_certain(engine, tables):
    engine.set("UCI_ShowWDL", "true")
    chance, verdicts = random.Random(1), []
    while len(verdicts) < (150 if COMPILED else 40):
        board, men = chess.Board(None), "Kk" + chance.choice(["Pp", "Pp", "P", "Rp", "Qr", "PP"])
        for square, man in zip(chance.sample(chess.SQUARES, 4), men, strict=False):
            board.set_piece_at(square, chess.Piece.from_symbol(man))
        board.turn, board.halfmove_clock = chance.random() < 0.5, chance.randint(97, 99)
        if not board.is_valid() or board.is_game_over():
            continue
        info = engine.go("depth 1", board.fen()).last
        if "mate" in info or abs(info["cp"]) == 20_000 or "wdl 0 1000 0" in info["line"]:
            assert sign(info) == plain_result(board, tables), board.fen()
            verdicts.append(sign(info))
    assert set(verdicts) == {-1, 0, 1}
