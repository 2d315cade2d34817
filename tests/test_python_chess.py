"""The library beside python-chess: mixing the two is right, or raises."""

import asyncio
import random

import chess
import chess.engine
import chess.pgn
import pytest
from uci_process import UciProcess

from pawnstar import Engine, Limits, Move, Piece, Position, Side, Square
from pawnstar.analysis import analyse_positions

ROOK_UP = "4k3/pppp4/8/8/8/8/PPPP4/R3K3 w - - 0 1"
BUSY = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


@pytest.fixture(scope="module")
def shared_engine():
    with Engine(hash_megabytes=1) as engine:
        yield engine


@pytest.fixture
def engine(shared_engine):
    shared_engine.new_game()
    return shared_engine


@pytest.mark.parametrize(("side", "colour"), [(Side.WHITE, True), (Side.BLACK, False)])
def test_a_side_is_never_taken_for_the_other(side, colour):
    board = chess.Board()
    assert side == colour and colour == side and side != (not colour)
    assert {colour: 1}[side] == {side: 1}[colour]
    assert Side(colour) is side
    for use in board.king, lambda each: board.pieces(chess.PAWN, each), bool, int:
        with pytest.raises(TypeError):
            use(side)
    assert Position().squares(colour, chess.KING) == [board.king(colour)]


def test_pieces_and_squares_have_the_same_numbers():
    assert [*Piece][1:] == [*chess.PIECE_TYPES] and [*Square] == [*chess.SQUARES]
    assert Move.from_uci("e2e4").promotion == chess.Move.from_uci("e2e4").promotion


def test_centipawns_are_those_of_uci():
    with UciProcess(PAWNSTAR_EVALFILE=None) as uci, Engine() as engine:
        expected = uci.go("depth 3", ROOK_UP).last["score"]
        assert str(engine.search(Position(ROOK_UP), Limits(depth=3)).score) == expected


@pytest.mark.parametrize("search", ["modern", "original"])
def test_the_start_is_under_a_pawn_and_a_rook_is_several(search):
    with Engine(search=search, hash_megabytes=1) as engine:
        for fen, least, most in (chess.STARTING_FEN, 0, 60), (ROOK_UP, 300, 1500):
            scores = (
                engine.evaluate(Position(fen)),
                engine.search(Position(fen), Limits(depth=3)).score,
            )
            assert all(least <= score.centipawns <= most for score in scores), scores
    assert not hasattr(engine, "pawn_value")


def test_a_board_is_taken_with_its_history(engine):
    board = chess.Board("6k1/8/8/8/q7/8/8/6KN w - - 0 1")
    for move in ["Ng3", "Kh8", "Nh1", "Kg8"] * 2:
        board.push_san(move)
    board.push_san("Ng3")
    board.push_san("Kh8")
    result = engine.search(board, Limits(depth=3))
    assert (str(result.best_move), result.score.centipawns) == ("g3h1", 0)
    assert engine.evaluate(board) == engine.evaluate(Position(board.fen()))
    (report,) = analyse_positions([board], Limits(depth=3), evaluator="classical")
    assert report.lines[0].advantage.pawns == 0


def test_moves_and_scores_go_back(engine):
    board = chess.Board("1r4k1/8/8/8/8/8/8/RK5R b HA - 0 1", chess960=True)
    board.turn = chess.WHITE
    board.remove_piece_at(chess.B8)
    castling = Position.from_chess(board).parse_move("O-O").to_chess()
    assert board.san(castling).startswith("O-O")
    game = chess.pgn.Game.from_board(chess.Board(ROOK_UP.replace(" w ", " b ")))
    score = engine.search(game.board(), Limits(depth=2)).score
    game.set_eval(score.to_chess())
    assert game.eval().white() == chess.engine.Cp(-score.centipawns) > chess.engine.Cp(0)


def test_analyse_yields_deeper_results_and_stops_when_it_is_left(engine):
    for result in engine.analyse(Position(), Limits()):
        if result.depth >= 3:
            break
    depths = [result.depth for result in engine.analyse(Position(), Limits(depth=3))]
    assert depths == sorted(depths) and {*depths} == {1, 2, 3}
    with pytest.raises(ValueError, match="multipv"):
        engine.analyse(Position(), Limits(), multipv=0)


def test_analyse_shares_an_event_loop_and_can_be_cancelled(engine):
    async def main():
        seen = []

        async def follow():
            async for result in engine.analyse(Position(), Limits()):
                seen.append(result)

        task = asyncio.create_task(follow())
        while len(seen) < 2:
            await asyncio.sleep(0.001)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return [result.depth async for result in engine.analyse(Position(), Limits(depth=2))]

    assert asyncio.run(main())[-1] == 2


def test_a_seed_repeats_the_level_and_the_book():
    def game(seed, **keywords):
        position = Position()
        with Engine(evaluator="classical", hash_megabytes=1, seed=seed, **keywords) as engine:
            for _ in range(6):
                position = position.play(engine.search(position, Limits(depth=2)).best_move)
        return position

    for keywords in {"level": 1}, {"book": True}, {"elo": 400}:
        assert game(1, **keywords) == game(1, **keywords) != game(2, **keywords)


def test_a_result_has_chances(engine):
    win, draw, loss = engine.search(Position(ROOK_UP), Limits(depth=2)).wdl
    assert win + draw + loss == 1000 and win > 900


def test_what_an_evaluation_can_ask_agrees_with_python_chess():
    board, chance, keys = chess.Board(BUSY), random.Random(1), {}
    while board.ply() < 30 and not board.is_game_over():
        position = Position.from_chess(board)
        assert keys.setdefault(position.key, board.epd()) == board.epd()
        assert position.bitboard() == board.occupied
        assert position.bitboard(Side.BLACK, Piece.PAWN) == board.pieces_mask(chess.PAWN, False)
        assert [*map(position.attacks, Square)] == [*map(board.attacks_mask, chess.SQUARES)]
        for move in (moves := [*board.legal_moves]):
            assert position.is_capture(move) == board.is_capture(move)
            assert position.gives_check(move) == board.gives_check(move)
        board.push(chance.choice(moves))
    assert Position(BUSY).exchange_value("Qxf6") == -600


def test_a_batch_is_the_loop(engine):
    given = [BUSY, chess.Board(), Position(ROOK_UP), ROOK_UP.replace(" w ", " b ")]
    positions = [Position(each) if isinstance(each, str) else each for each in given]
    expected = [engine.evaluate(each).centipawns for each in positions]
    assert engine.evaluate_many(iter(given)).tolist() == expected
    with pytest.raises(ValueError, match=r"position 2: .*8 ranks"):
        engine.evaluate_many([BUSY, "8/8 w"])
