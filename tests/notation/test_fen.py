import random

import chess
import pytest
from mangling import mangle_text

from pawnstar import Position
from pawnstar.notation.fen import START_FEN, format_fen, parse_fen

KINGS = "4k3/8/8/8/8/8/8/4K3"
SAMPLES = (
    START_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1",
    "8/8/8/KPp4r/1R3p1k/8/4P1P1/8 w - c6 0 2",
    "rr2k1r1/8/8/2pP4/8/8/8/1R1K1RR1 w FBgb c6 hmvc 0; fmvn 9;",
)


def reread(text, chess960=False):
    return format_fen(*parse_fen(text, chess960))


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("w", "w - - 0 1"),
        ("B - - 7", "b - - 7 1"),
        ("w\t-  -\t3 4\r\n", "w - - 3 4"),
        ("w - - - -", "w - - 0 1"),
        ("w - - 0 0", "w - - 0 1"),
        ("w - - 120 70000", "w - - 120 70000"),
        ("w - -;", "w - - 0 1"),
        ("w - - 3 4 ;D1 5", "w - - 3 4"),
        ('w - - bm Ke2; hmvc 12; fmvn 40; id "x";', "w - - 12 40"),
        ("w - - hmvc 12; fmvn 40;", "w - - 12 40"),
        ("w - - bm Ke2", "w - - 0 1"),
        ('w - - id "a; hmvc 99";', "w - - 0 1"),
        ("w KQkq e6 0 1", "w - - 0 1"),
    ],
)
def test_what_is_read(text, clean):
    assert reread(f"\ufeff {KINGS} {text}") == f"{KINGS} {clean}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs at least"),
        (KINGS, "needs at least"),
        (f'"{KINGS} w"', "in quotes"),
        (f"{KINGS} white", "w or b"),
        (f"{KINGS}/8 w", "has 9"),
        ("4k3/8/8/8/8/8/8/4K2X w", "rank 1 holds 'X'"),
        ("4k3/8/8/8/8/8/8/4K03 w", "rank 1 holds '0'"),
        ("8/8/8/8/8/8/8/3kK3 w", "Black is in check"),
        (f"{KINGS} w KX", "castling rights"),
        (f"{KINGS} w - e9", "en-passant"),
        (f"{KINGS} w - - -1 1", "'-1' is neither"),
        (f"{KINGS} w - - 0 1 e2e4", "'e2e4' is neither"),
        (f"{KINGS} w - - 0 {'9' * 5000}", "digits"),
        ("4k3/8/8/8/8/8/8/1R2K3 w B", "needs Chess960"),
    ],
    ids=range(14),
)
def test_what_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_fen(text)


@pytest.mark.parametrize(
    ("rank", "rights", "written"),
    [("R3K2R", "HA", "KQ"), ("RR2K1RR", "GB", "GB"), ("RR2K1RR", "KQ", "KQ"), ("RK6", "KQ", "Q")],
)
def test_shredder_and_x_fen_are_read_and_x_fen_is_written(rank, rights, written):
    men = f"4k3/8/8/8/8/8/8/{rank}"
    assert reread(f"{men} w {rights}", chess960=True) == f"{men} w {written} - 0 1"


@pytest.mark.parametrize("seed", range(4))
def test_games_are_written_as_python_chess_writes_them(seed):
    chance = random.Random(seed)
    board = chess.Board.from_chess960_pos(chance.randrange(960)) if seed else chess.Board()
    while board.ply() < 100 and not board.is_game_over():
        board.push(chance.choice(list(board.legal_moves)))
        fen = board.fen(en_passant="fen")
        assert reread(fen, board.chess960) == fen
        assert reread(board.shredder_fen(en_passant="fen"), board.chess960) == fen


@pytest.mark.parametrize("chess960", [False, True])
def test_a_mangled_fen_is_refused_or_has_the_right_moves(chess960):
    chance, accepted = random.Random(chess960), 0
    for _ in range(2000):
        text = mangle_text(chance.choice(SAMPLES), chance)
        try:
            position = Position(text, chess960=chess960)
        except ValueError as error:
            assert len(str(error)) < 300
            continue
        accepted += 1
        assert reread(position.fen(), chess960) == position.fen()
        expected = chess.Board(position.fen(), chess960=chess960).legal_moves
        assert sorted(map(str, position.legal_moves())) == sorted(map(str, expected)), text
    assert accepted > 100
