import random

import chess
import pytest

from pawnstar import Position
from pawnstar.notation.san import looks_like_move

PROMOTION = "k7/4P3/8/8/8/8/8/K7 w - -"
EN_PASSANT = "4k3/8/8/Pp6/8/8/8/4K3 w - b6"
CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"
PAWN_OR_BISHOP = "7k/8/8/8/8/2n5/1P1B4/7K w - -"
TWO_KNIGHTS = "7k/8/8/8/8/8/8/1N1N3K w - -"
START = chess.STARTING_FEN


def agree_on(position, board, moves):
    for move in moves:
        san = board.san(move)
        assert position.san(move.uci()) == san, board.fen()
        assert str(position.parse_move(san)) == move.uci(), board.fen()
        assert str(position.parse_move(board.lan(move))) == move.uci(), board.fen()


@pytest.mark.parametrize("chess960", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_random_games_agree_with_python_chess(seed, chess960):
    chance = random.Random(seed)
    board = chess.Board.from_chess960_pos(chance.randrange(960)) if chess960 else chess.Board()
    position = Position(board.fen(), chess960=chess960)
    while board.ply() < 160 and (moves := list(board.legal_moves)):
        special = [
            m for m in moves if m.promotion or board.is_castling(m) or board.is_en_passant(m)
        ]
        move = chance.choice(special or moves)
        agree_on(position, board, [move, *special, *chance.choices(moves, k=3)])
        position = position.play(board.san(move))
        board.push(move)
        assert position.fen() == board.fen(en_passant="fen")


@pytest.mark.parametrize(
    ("fen", "chess960"),
    [
        ("6k1/8/8/8/Q6Q/8/8/K6Q w - -", False),  # by file, by rank, and by both
        ("4r2k/8/8/8/8/8/N3N3/4K3 w - -", False),  # a pinned rival needs no telling apart
        ("1n1r3k/2P1P3/8/8/8/8/8/K7 w - -", False),
        ("5k2/8/8/8/8/8/8/R3K2R w KQ -", False),  # castling with check
        ("4k3/8/8/8/8/8/8/R4K1R w HA -", True),
        ("4k3/8/8/8/8/8/8/1R4KR w HB -", True),  # the king castles without moving
        ("4k3/8/8/8/8/8/8/RK5R w HA -", True),
    ],
)
def test_every_move_of_an_awkward_position(fen, chess960):
    board = chess.Board(fen, chess960=chess960)
    agree_on(Position(fen, chess960=chess960), board, board.legal_moves)


@pytest.mark.parametrize(
    ("fen", "spellings", "san"),
    [
        (CASTLING, ["0-0", "o-o", "O-O", "OO", "e1g1", "e1h1", "Ke1-g1", "O\u2013O"], "O-O"),
        (CASTLING, ["0-0-0", "o-o-o", "e1c1"], "O-O-O"),
        (PROMOTION, ["e8Q", "e8q", "e8=Q", "e8(Q)", "e7e8q", "E7E8Q"], "e8=Q+"),
        (PROMOTION, ["e8n", "e8=N"], "e8=N"),
        (EN_PASSANT, ["axb6 e.p.", "axb6ep", "axb6", "ab6", "a5b6"], "axb6"),
        (START, ["Nf3!?", "g1f3", "Ng1-f3", "nf3", "NF3", "♘f3", " 1. Nf3 ", "g1 f3"], "Nf3"),
        (START, ["b4", "B4", "b2-b4", "Pb4"], "b4"),
        (PAWN_OR_BISHOP, ["bxc3", "b2c3"], "bxc3"),
        (PAWN_OR_BISHOP, ["Bxc3", "Bc3", "d2c3"], "Bxc3+"),
        ("7k/8/8/8/8/8/1P1B4/7K w - -", ["bb4", "BB4"], "Bb4"),
    ],
)
def test_moves_as_people_write_them(fen, spellings, san):
    position = Position(fen)
    assert [position.san(text) for text in spellings] == [san] * len(spellings)
    assert all(map(looks_like_move, spellings))


@pytest.mark.parametrize(
    ("fen", "text", "message"),
    [
        (TWO_KNIGHTS, "Nc3", "ambiguous: it could be Nbc3 or Ndc3"),
        (PROMOTION, "e8", r"ambiguous.*e8=B, e8=N, e8=Q\+ or e8=R\+"),
        (START, "Nd4", "no knight can get to d4; a knight can play Na3, Nc3, Nf3 or Nh3"),
        (START, "Bb4", "no bishop can get to b4"),
        (START, "exe4", "no pawn can get to e4 that way"),
        (START, "Nd2", "d2 holds one of your own men"),
        (START, "e3e4", "White has nothing on e3"),
        (START, "O-O", "the way is blocked"),
        (START, "Sf3", "is not a move"),
        (START, "", "is not a move"),
        (START, "e4" * 50, "too long"),
        (TWO_KNIGHTS, "Qd4", "White has no queen; play Kg1"),
        (TWO_KNIGHTS, "O-O", "the king or that rook has moved"),
        (CASTLING, "Kg1", "no king can get to g1"),
        ("4r2k/8/8/8/8/8/4N3/4K3 w - -", "Nc3", "leave the king in check"),
        ("4r2k/8/8/8/8/8/P7/4K3 w - -", "a3", "in check; play Kd1, Kd2, Kf1 or Kf2"),
        ("R6k/8/6K1/8/8/8/8/8 b - -", "O-O", "the game is over"),
    ],
)
def test_a_refusal_says_why_and_what_was_possible(fen, text, message):
    with pytest.raises(ValueError, match=message):
        Position(fen).parse_move(text)
