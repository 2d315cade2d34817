import random
import struct
from collections import Counter

import chess
import chess.polyglot
import pytest
from mangling import mangle_bytes, mangle_text
from searches import new_player

from pawnstar import Limits, Position
from pawnstar.movegen.legal import legal_moves
from pawnstar.position import board_of
from pawnstar.thinking.assets import load_book
from pawnstar.thinking.book import MAX_TEXT_SIZE, line_words, read_book
from pawnstar.thinking.clock import Signals
from pawnstar.values import unpack

TEXT = """\
# Réti's and other openings
e2e4 e7e5 g1f3 b8c6
1. e2e4 e7e5 2.g1f3 f7f5? 3. f3e5  # never played

1.g1f3 1...b8c6 2 e2e4 ... e7e5 f1b5
e2e4 c7c5
"""


@pytest.fixture
def book_of(tmp_path):
    def write_and_read(data, name="a.book"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_book(tmp_path / name)

    return write_and_read


def weights(book, moves="", fen=chess.STARTING_FEN):
    board = board_of(Position(fen).play(*moves.split()))
    return {str(unpack(move, False)): weight for move, weight in book.moves(board).items()}


def polyglot(*entries):
    """Each entry is a FEN, a move and a weight."""
    rows = []
    for fen, text, weight in entries:
        move = chess.Move.from_uci(text)
        packed = move.to_square | move.from_square << 6 | ((move.promotion or 1) - 1) << 12
        key = chess.polyglot.zobrist_hash(chess.Board(fen))
        rows.append(struct.pack(">QHHI", key, packed, weight, 0))
    return b"".join(sorted(rows))


def test_a_weight_is_the_number_of_lines_that_play_the_move(book_of):
    book = book_of(TEXT)
    assert weights(book) == {"e2e4": 3, "g1f3": 1}
    assert weights(book, "e4 e5 Nf3") == {"b8c6": 1, "f7f5": 0}
    assert weights(book, "e4 e5 Nf3 f5") == {"f3e5": 1}
    assert weights(book, "a3") == {}


def test_only_an_en_passant_capture_that_is_possible_tells_positions_apart(book_of):
    book = book_of(TEXT + "e2e4 a7a6 e4e5 d7d5 e5d6")
    assert weights(book, "e4 e5 Nf3 Nc6") == {"f1b5": 1}
    after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq"
    for square in ("e3", "-"):
        assert weights(book, fen=f"{after_e4} {square}") == {"e7e5": 2, "c7c5": 1, "a7a6": 1}
    assert weights(book, "e4 a6 e5 d5") == {"e5d6": 1}
    assert weights(book, "e4 d5 e5 a6") == {}


def test_line_words():
    assert line_words("1.e2e4 1... e7e5? 2 0-0 # g1f3") == ["e2e4", "e7e5?", "0-0"]
    assert line_words("1.E2E4! 1…f7f5?! 2.g2g4?? h7h5!?") == ["e2e4", "f7f5?", "g2g4?", "h7h5?"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \t\n\n"])
def test_a_book_as_people_save_it(book_of, encoding, ending):
    assert book_of(TEXT.replace("\n", ending).encode(encoding)).by_key == book_of(TEXT).by_key


@pytest.mark.parametrize(
    ("contents", "name", "cause"),
    [
        ("e2e4\ne2e4 e8e6", "a.book", "line 2: e8e6 is not a legal move"),
        ("1. e4 e5", "a.book", "line 1: 'e4' is not a move in coordinates"),
        ("# nothing\n", "a.book", "holds no moves"),
        (b"\n" * (MAX_TEXT_SIZE + 1), "a.book", "limit of 16 MiB"),
        (b"", "a.bin", "not a Polyglot book"),
        (bytes(17), "a.bin", "not whole entries"),
        (b"\1" * 16 + bytes(16), "a.BIN", "not in order"),
    ],
    ids=range(7),
)
def test_a_bad_book_gets_its_cause_named(book_of, contents, name, cause):
    with pytest.raises(ValueError, match=cause):
        book_of(contents, name)


def test_the_shipped_book_loads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    book = load_book(None, lambda message: None)
    assert {"e2e4", "d2d4", "c2c4", "g1f3"} <= set(weights(book))
    assert len(book.by_key) > 1000


def chosen(player, limits, position=None, only=()):
    info = player.think(position or Position(), limits, Signals(), only=only)
    return str(unpack(info.variations[0].moves[0], False))


def test_moves_are_chosen_in_proportion_and_never_a_doubtful_one(book_of):
    player = new_player()
    player.book = book_of(TEXT + "g2g4?")
    player.random.seed(1)
    played = Counter(chosen(player, Limits(time=0)) for _ in range(400))
    assert set(played) == {"e2e4", "g1f3"}
    assert 270 < played["e2e4"] < 330


def test_polyglot_castling_promotion_and_illegal_entries(book_of):
    castling, rook = "4k3/8/8/8/8/8/8/R3K3 w Q -", "6k1/1P6/8/8/8/8/8/4R1K1 w - -"
    data = polyglot(
        *((castling, "e1a1", 5), (castling, "a1h8", 9), (castling, "a1a2", 0)),
        *((rook, "e1a1", 2), (rook, "e1a1", 1), (rook, "b7b8n", 4), (rook, "b7b8", 9)),
    )
    for name in ("a.bin", "a.book"):
        book = book_of(data, name)
        assert weights(book, fen=castling) == {"e1c1": 5, "a1a2": 0}
        assert weights(book, fen=rook) == {"e1a1": 3, "b7b8n": 4}
        assert weights(book) == {}


def test_a_real_polyglot_book(data):
    """It holds Black's side of the Lasker Trap."""
    book = read_book(data / "lasker-trap.bin")
    game = "d2d4 d7d5 c2c4 e7e5 d4e5 d5d4 e2e3 f8b4 c1d2 d4e3 d2b4 e3f2"
    moves = game.split()
    for ply in range(1, 12, 2):
        assert weights(book, " ".join(moves[:ply])) == {moves[ply]: 2}
    assert weights(book) == {}


def test_a_polyglot_book_that_is_damaged_or_lost_during_a_game(book_of, tmp_path):
    notes = []
    player = new_player(notify=notes.append)
    player.book = book_of(polyglot((chess.STARTING_FEN, "h2h4", 1)), "a.bin")
    assert chosen(player, Limits(depth=1)) == "h2h4"
    for damage in (lambda path: path.write_bytes(b"short"), lambda path: path.unlink()):
        damage(tmp_path / "a.bin")
        assert chosen(player, Limits(depth=1)) != "h2h4"
        assert "cannot read" in notes.pop()


def test_a_mangled_book_is_refused_or_gives_legal_moves(book_of):
    chance, start = random.Random(1), board_of(Position())
    binary = polyglot(*((chess.STARTING_FEN, move, 1) for move in ("e2e4", "d2d4", "g1f3")))
    outcomes = Counter()
    for _ in range(100):
        for name, contents in (
            ("a.book", mangle_text(TEXT, chance)),
            ("b.book", mangle_bytes(TEXT.encode("utf-16"), chance)),
            ("c.bin", mangle_bytes(binary, chance)),
        ):
            try:
                book = book_of(contents, name)
            except ValueError as error:
                assert name in str(error)
                outcomes[name, "refused"] += 1
            else:
                assert set(book.moves(start)) <= set(legal_moves(start))
                outcomes[name, "read"] += 1
    assert len(outcomes) == 6
